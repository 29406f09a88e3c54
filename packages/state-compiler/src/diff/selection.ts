import type { FlagTable } from '@salt-ts/config/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import type { Project } from '../offline/types.js';
import type { StateSource } from '../types.js';

export const SELECTION_FLAGS = {
  tree: { names: ['-C', '--tree'], type: 'text', doc: 'The folder of the project. The default is this one.' },
  sls: { names: ['--sls'], type: 'texts', doc: 'Take these SLS, not the highstate. Commas separate names.' },
} as const satisfies FlagTable;

/** The named SLS, or else the highstate, or for a formula with no top file each `NAME/init.sls`. */
export async function selectStates({ files, opts }: Project, named: readonly string[]): Promise<StateSource> {
  if (named.length > 0) return { kind: 'sls', names: named.flatMap((list) => list.split(',')) };
  const topfile = str(opts.get('state_top') ?? 'top.sls').replace('salt://', '');
  for (const saltenv of await files.environments()) if (await files.info(topfile, saltenv)) return { kind: 'top' };
  const names = (await files.listFiles('base')).flatMap((path) => /^([^/.]+)\/init\.sls$/.exec(path)?.[1] ?? []);
  return { kind: 'sls', names };
}

export function requireStates(...sources: StateSource[]): void {
  if (sources.some((source) => source.kind !== 'sls' || source.names.length > 0)) return;
  throw new SaltError('usage', 'this tree has no top file and no NAME/init.sls', {
    help: 'name its folder with --tree, or the states with --sls',
  });
}
