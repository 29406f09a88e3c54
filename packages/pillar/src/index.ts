import { hostlessFunctions, Registry } from '@salt-ts/catalog/internal';
import { dict, loggerFrom, type Plain, SaltError, toPlain } from '@salt-ts/core/internal';
import { type PlainRoots, rootsSetting } from '@salt-ts/fileserver/internal';
import { tracePillar } from './trace.js';

export interface PillarOptions {
  readonly pillarRoots: PlainRoots;
  readonly minion: { readonly id: string; readonly grains?: { readonly [key: string]: Plain } };
  /** Master settings, such as `pillarenv` or `pillar_merge_lists`. */
  readonly settings?: { readonly [key: string]: Plain };
}

/** A minion's pillar. Templates can call only the functions that need no host. Faults throw one `SaltError`. */
export async function compilePillar({
  pillarRoots,
  minion,
  settings,
}: PillarOptions): Promise<{ [key: string]: Plain }> {
  const { id } = minion;
  const { pillar, diagnostics } = await tracePillar({
    id,
    grains: dict({ ...minion.grains, id }),
    opts: dict({ file_roots: {}, ...settings, id, pillar_roots: rootsSetting(pillarRoots) }),
    functions: new Registry([hostlessFunctions]),
    states: new Registry([]),
    log: loggerFrom(() => {}),
  });
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new SaltError(errors);
  return toPlain(pillar) as { [key: string]: Plain };
}
