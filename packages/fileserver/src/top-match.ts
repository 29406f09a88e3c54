import type { Context } from '@salt-ts/catalog/internal';
import { type Diagnostic, diagnosticsOf, isDict, str } from '@salt-ts/core/internal';
import { compileMatcher } from '@salt-ts/targeting/internal';
import type { TopEntry, TopItem } from './top-file.js';

/** The items of an entry when its target matches the context's minion, and otherwise undefined. */
export async function matchEntry(
  context: Context,
  entry: TopEntry,
  diagnostics: Diagnostic[],
): Promise<TopItem[] | undefined> {
  if (!(await isTargeted(context, entry, diagnostics))) return undefined;
  const items: TopItem[] = [];
  for (const item of entry.items) {
    if ('target' in item) items.push(...((await matchEntry(context, item, diagnostics)) ?? []));
    else items.push(item);
  }
  return items;
}

export function goesByGrains({ opts }: Context, { target, matcher: type }: TopEntry): boolean {
  const nodegroups = opts.get('nodegroups');
  try {
    return compileMatcher(target, { type, nodegroups: isDict(nodegroups) ? nodegroups : undefined }).readsGrains;
  } catch {
    // `matchEntry` says what is wrong with it.
    return false;
  }
}

async function isTargeted(context: Context, entry: TopEntry, diagnostics: Diagnostic[]): Promise<boolean> {
  const nodegroups = context.opts.get('nodegroups');
  const minion = {
    id: str(context.opts.get('id') ?? ''),
    grains: await context.grains(),
    pillar: await context.pillar(),
  };
  // As in Salt, a malformed target matches nobody and the other targets still count.
  const warn = (error: unknown): void => {
    const span = entry.place.span('key');
    for (const one of diagnosticsOf(error)) diagnostics.push({ ...one, severity: 'warning', span });
  };
  try {
    const definitions = isDict(nodegroups) ? nodegroups : undefined;
    return compileMatcher(entry.target, { type: entry.matcher, nodegroups: definitions, onBadTerm: warn }).matches(
      minion,
    );
  } catch (error) {
    warn(error);
    return false;
  }
}
