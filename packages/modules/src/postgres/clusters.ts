import { flagsIf, operand, optionIf } from '../host/operands.js';
import { findProgram, mustRun } from '../host/run.js';

export interface ClusterName {
  readonly version: string;
  readonly name: string;
}

export interface ClusterSettings extends ClusterName {
  readonly port: string | undefined;
  readonly locale: string | undefined;
  readonly encoding: string | undefined;
  readonly datadir: string | undefined;
  readonly allow_group_access: boolean | undefined;
  readonly data_checksums: boolean | undefined;
  readonly wal_segsize: string | undefined;
}

export type Cluster = { port: number; status: string; user: string; datadir: string; log: string };

export function clusterKey({ version, name }: ClusterName): string {
  return `${version}/${name}`;
}

export async function listClusters(): Promise<Map<string, Cluster>> {
  const clusters = new Map<string, Cluster>();
  if (!findProgram('pg_lsclusters')) return clusters;
  for (const line of (await mustRun(['pg_lsclusters', '--no-header'])).split('\n').filter(Boolean)) {
    const [version = '', name = '', port, status = '', user = '', datadir = '', log = ''] = line.split(/\s+/);
    clusters.set(clusterKey({ version, name }), { port: Number(port), status, user, datadir, log });
  }
  return clusters;
}

function operands({ version, name }: ClusterName): string[] {
  return [operand('version', version), operand('cluster', name)];
}

export function createCluster(settings: ClusterSettings): Promise<string> {
  const own = (['port', 'locale', 'encoding', 'datadir'] as const).flatMap((key) =>
    optionIf(`--${key}`, settings[key]),
  );
  const forInitdb = [
    ...flagsIf(settings.allow_group_access, '--allow-group-access'),
    ...flagsIf(settings.data_checksums, '--data-checksums'),
    ...optionIf('--wal-segsize', settings.wal_segsize),
  ];
  // The cluster takes its default locale from the environment, so ours for parsing must not leak in.
  const env = { LC_ALL: process.env['LC_ALL'] ?? '' };
  return mustRun(['pg_createcluster', ...own, ...operands(settings), '--', ...forInitdb], { env });
}

export function dropCluster(cluster: ClusterName, stop: boolean): Promise<string> {
  return mustRun(['pg_dropcluster', ...flagsIf(stop, '--stop'), ...operands(cluster)]);
}
