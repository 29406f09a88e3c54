import { str } from '@salt-ts/core/internal';
import { matchEntry, readTopFile, SlsTree, type TopEntry } from '@salt-ts/fileserver/internal';
import type { OfflineMinion } from '../offline/minion.js';
import { whereIs } from './subject.js';

export interface Listing {
  /** An SLS, or a glob of them. */
  readonly name: string;
  readonly target: string;
  readonly where: string;
  readonly matches: boolean;
}

/** Everything that the top files list, for this minion or not. */
export async function topEntries(minion: OfflineMinion): Promise<Listing[]> {
  const context = minion.context();
  const tree = new SlsTree(context.files);
  const found: Listing[] = [];
  const search = async (entry: TopEntry, outer: readonly string[], outerMatches: boolean): Promise<void> => {
    const targets = [...outer, `'${entry.target}'${entry.matcher ? ` (match: ${entry.matcher})` : ''}`];
    const matches = outerMatches && (await matchEntry(context, entry, [])) !== undefined;
    for (const item of entry.items) {
      if ('target' in item) await search(item, targets, matches);
      else found.push({ name: item.name, target: targets.join(' and '), where: whereIs(item.place?.span()), matches });
    }
  };
  const topfile = str(context.opts.get('state_top') ?? 'top.sls');
  for (const saltenv of await tree.environments()) {
    for (const { entries } of await readTopFile(context, tree, { topfile, saltenv }, [])) {
      for (const entry of entries) await search(entry, [], true);
    }
  }
  return found;
}
