import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import { type Dict, errorCode, isDict, str, type Value } from '@salt-ts/core/internal';
import {
  ANY_ENVIRONMENT,
  expandGlob,
  GITFS,
  readRoots,
  type Roots,
  rootsFileClient,
} from '@salt-ts/fileserver/internal';
import type { Daemon } from '../config/daemon.js';
import type { Findings } from '../findings.js';
import { reportUnreadable } from './sources.js';

type Key = 'file_roots' | 'pillar_roots';
type Extra = Readonly<Record<'file' | 'pillar', readonly string[]>>;

/** The states and the pillar that a master serves, or that a minion without one reads. */
export interface Tree {
  /** None for roots that come with no config. */
  readonly owners: readonly Daemon[];
  readonly opts: Dict;
  readonly fileRoots: Roots;
  readonly pillarRoots: Roots;
  readonly files: FileClient;
  readonly pillarFiles: FileClient;
}

/** A minion that has a master is taken to use the master's tree. */
export async function findTrees(daemons: readonly Daemon[], extra: Extra, findings: Findings): Promise<Tree[]> {
  const servers = daemons.filter((daemon) => daemon.config && (daemon.role === 'master' || isMasterless(daemon)));
  const served = daemons.filter((daemon) => !servers.includes(daemon));
  if (servers.length === 0 && extra.file.length + extra.pillar.length === 0) {
    for (const daemon of served.filter(({ config }) => config)) {
      const note = {
        kind: 'file',
        name: 'trees',
        message: "this minion's states and pillar are on its master",
      } as const;
      findings.add('unchecked', { ...note, help: 'run salt-ts doctor there too' }, daemon.locate('master'));
    }
    return [];
  }
  const trees: Tree[] = [];
  for (const server of servers.length > 0 ? servers : [undefined]) {
    const opts = server?.config?.opts ?? new Map();
    const fileRoots = await rootsOf(server, 'file_roots', extra.file, findings);
    const pillarRoots = await rootsOf(server, 'pillar_roots', extra.pillar, findings);
    if (server) noteUnfetched(server, findings);
    trees.push({
      owners: server ? [server, ...served] : served,
      opts,
      fileRoots,
      pillarRoots,
      files: rootsFileClient(fileRoots, opts),
      pillarFiles: rootsFileClient(pillarRoots, opts),
    });
  }
  return trees;
}

export function isMasterless({ role, config }: Daemon): boolean {
  return (
    role === 'minion' && config !== undefined && (config.opts.get('file_client') === 'local' || config.flag('local'))
  );
}

async function rootsOf(
  daemon: Daemon | undefined,
  key: Key,
  extra: readonly string[],
  findings: Findings,
): Promise<Roots> {
  const opts = daemon?.config?.opts ?? new Map();
  const isServed = key === 'pillar_roots' || [opts.get('fileserver_backend') ?? []].flat().includes('roots');
  const read = isServed ? await findings.attempt('setting', key, daemon?.locate(key), () => readRoots(opts, key)) : [];
  const roots = new Map<string, string[]>();
  const keep = (saltenv: string, folder: string): void => {
    roots.set(saltenv, [...(roots.get(saltenv) ?? []), folder]);
    findings.read.add(folder);
  };
  for (const [saltenv, folder] of [...(read ?? [])].flatMap(([name, folders]) =>
    folders.flatMap((one) => spelledOut(name, one)),
  )) {
    try {
      readdirSync(folder);
      keep(saltenv, folder);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') reportUnreadable(folder, error, findings);
      else if (daemon?.written.has(key)) {
        const help = `if it is elsewhere, name it with --${key.replace('_roots', '-root')}`;
        const message = `there is no folder ${folder}`;
        findings.add('warning', { kind: 'setting', name: key, message, help }, daemon.locate(key, folder));
      }
    }
  }
  for (const folder of extra) if (!roots.get('base')?.includes(folder)) keep('base', folder);
  return roots;
}

/** A folder with `__env__` in its path stands for each one that is there. */
function spelledOut(saltenv: string, folder: string): [saltenv: string, folder: string][] {
  if (!folder.includes(ANY_ENVIRONMENT)) return [[saltenv === ANY_ENVIRONMENT ? 'base' : saltenv, folder]];
  const fill = (name: string): string => folder.replaceAll(ANY_ENVIRONMENT, () => name);
  if (saltenv !== ANY_ENVIRONMENT) return [[saltenv, fill(saltenv)]];
  const found = expandGlob(fill('*'));
  const [before = '', after = ''] = resolve(folder).split(ANY_ENVIRONMENT);
  return found.map((one) => [
    one.slice(before.length, after === '' ? undefined : one.indexOf(after, before.length)),
    one,
  ]);
}

/** To fetch would write to the cache, and use the master's credentials. */
function noteUnfetched(daemon: Daemon, findings: Findings): void {
  const listed = (key: string): Value[] => [daemon.written.get(key) ?? []].flat();
  const message = 'what git holds was not fetched';
  if (listed('fileserver_backend').some((name) => GITFS.has(str(name)))) {
    const help = 'check out each remote, and name it with --file-root';
    findings.add('unchecked', { kind: 'file', name: 'gitfs_remotes', message, help }, daemon.locate('gitfs_remotes'));
  }
  if (listed('ext_pillar').some((one) => isDict(one) && one.has('git'))) {
    const help = 'check out each remote, and name it with --pillar-root';
    findings.add('unchecked', { kind: 'file', name: 'git_pillar', message, help }, daemon.locate('ext_pillar', 'git'));
  }
}
