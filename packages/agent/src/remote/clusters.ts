import { basename, join } from 'node:path';
import { readKeyFile, writeKeyFile } from '@salt-ts/transport/internal';

/** The masters that one agent serves, and the folder where it keeps its jobs. */
export interface MasterGroup {
  readonly masters: string[];
  readonly spool: string;
}

/**
 * The masters of a cluster share their jobs, so one agent must serve them all, and the same one after a restart: it
 * has the record of what has run. True when that is another group's, which then has this one's masters as well.
 */
export function handOver(cachedir: string, cluster: string, own: MasterGroup, all: readonly MasterGroup[]): boolean {
  const path = join(cachedir, `cluster-v1-${encodeURIComponent(cluster)}`);
  const chosen = readKeyFile(path);
  const owner = all.find(({ spool }) => basename(spool) === chosen);
  if (!owner) writeKeyFile(path, basename(own.spool), { mode: 0o600 });
  if (!owner || owner === own) return false;
  owner.masters.push(...own.masters);
  return true;
}
