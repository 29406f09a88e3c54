import type { Context } from '@salt-ts/catalog/internal';
import { type Diagnostic, didYouMean, type Dict, isDict, str, truthy } from '@salt-ts/core/internal';
import {
  ANY_ENVIRONMENT,
  matchEntry,
  readTopFile,
  SlsTree,
  type TopEntry,
  type TopItem,
  type TopSection,
} from '@salt-ts/fileserver/internal';
import type { MatchedTop, TopRequest } from './types.js';

/** The sections of each environment's top file. */
type TopFiles = ReadonlyMap<string, readonly TopSection[]>;

/** Picks the sections that count. */
type Strategy = (files: TopFiles, opts: Dict) => TopSection[];

const ownSections = (sections: readonly TopSection[], saltenv: string): TopSection[] =>
  sections.filter((section) => section.saltenv === saltenv);

const STRATEGIES = new Map<string, Strategy>([
  [
    'merge',
    (files) => {
      const base = files.get('base') ?? [];
      const covered = new Set(base.filter(({ entries }) => entries.length > 0).map(({ saltenv }) => saltenv));
      const others = [...files].filter(([saltenv]) => saltenv !== 'base' && !covered.has(saltenv));
      return [...base, ...others.flatMap(([saltenv, sections]) => ownSections(sections, saltenv).slice(0, 1))];
    },
  ],
  [
    'same',
    (files, opts) => {
      const fallback = files.get(optionalText(opts, 'default_top') ?? 'base') ?? [];
      return [...files].flatMap(([saltenv, own]) => ownSections(own.length > 0 ? own : fallback, saltenv));
    },
  ],
  ['merge_all', (files) => [...files.values()].flat()],
]);

/** What the top files give the context's minion. */
export async function matchTop(context: Context, request: TopRequest = {}): Promise<MatchedTop> {
  const diagnostics: Diagnostic[] = [];
  const assigned = await assignStates(context, new SlsTree(context.files), request, diagnostics);
  const matches = new Map([...assigned].map(([saltenv, items]) => [saltenv, items.map((item) => item.name)]));
  return { matches, diagnostics };
}

/** As `matchTop`, with the place of each name. */
export async function assignStates(
  context: Context,
  tree: SlsTree,
  request: TopRequest,
  diagnostics: Diagnostic[],
): Promise<Map<string, TopItem[]>> {
  const only = request.saltenv ?? optionalText(context.opts, 'saltenv');
  const assigned = new Map<string, TopItem[]>();
  const listFor = (saltenv: string): TopItem[] => {
    const list = assigned.get(saltenv) ?? [];
    assigned.set(saltenv, list);
    return list;
  };
  for (const [saltenv, targets] of await mergedTop(context, tree, { ...request, saltenv: only }, diagnostics)) {
    for (const entry of targets.values()) {
      const items = await matchEntry(context, entry, diagnostics);
      if (items) listFor(saltenv);
      for (const item of items ?? []) {
        if (item.saltenv === undefined || (await tree.serves(item.saltenv)))
          listFor(item.saltenv ?? saltenv).push(item);
        else {
          const message = `"${item.name}" is left out, because there is no environment "${item.saltenv}"`;
          diagnostics.push({ severity: 'warning', code: 'ignored-top-item', message, span: item.place?.span() });
        }
      }
    }
  }
  for (const [saltenv, names] of request.external ?? []) {
    const [own, external] = [listFor(saltenv), names.map((name) => ({ name }))];
    assigned.set(saltenv, truthy(context.opts.get('master_tops_first')) ? union(external, own) : union(own, external));
  }
  const { whitelist } = request;
  if (!whitelist?.length) return assigned;
  const kept = [...assigned].map(
    ([key, items]) => [key, items.filter(({ name }) => whitelist.includes(name))] as const,
  );
  return new Map(kept.filter(([, items]) => items.length > 0));
}

export function optionalText(opts: Dict, key: string): string | undefined {
  const value = opts.get(key) ?? null;
  return truthy(value) ? str(value) : undefined;
}

async function mergedTop(
  context: Context,
  tree: SlsTree,
  request: TopRequest,
  diagnostics: Diagnostic[],
): Promise<Map<string, Map<string, TopEntry>>> {
  const { opts } = context;
  const topfile = request.topfile ?? optionalText(opts, 'state_top') ?? 'top.sls';
  const pinned = request.saltenv ?? optionalText(opts, 'state_top_saltenv');
  const files = new Map<string, TopSection[]>();
  for (const saltenv of pinned === undefined ? await environmentOrder(opts, tree) : [pinned]) {
    files.set(saltenv, await readTopFile(context, tree, { topfile, saltenv }, diagnostics));
  }

  const name = optionalText(opts, 'top_file_merging_strategy') ?? 'merge';
  const strategy = STRATEGIES.get(name) ?? STRATEGIES.get('merge');
  if (!STRATEGIES.has(name)) {
    const message = `top_file_merging_strategy cannot be "${name}", so "merge" is used`;
    diagnostics.push({ severity: 'warning', code: 'bad-config', message, help: didYouMean(name, STRATEGIES.keys()) });
  }
  const merged = new Map<string, Map<string, TopEntry>>();
  for (const section of strategy?.(files, opts) ?? []) {
    if (request.saltenv !== undefined && section.saltenv !== request.saltenv) continue;
    diagnostics.push(...section.diagnostics);
    const targets = merged.get(section.saltenv) ?? new Map<string, TopEntry>();
    for (const entry of section.entries) {
      const earlier = name === 'merge_all' ? targets.get(entry.target) : undefined;
      targets.set(entry.target, earlier ? combined(earlier, entry) : entry);
    }
    merged.set(section.saltenv, targets);
  }
  return merged;
}

async function environmentOrder(opts: Dict, tree: SlsTree): Promise<string[]> {
  const served = await tree.environments();
  const [wanted, roots] = [opts.get('env_order'), opts.get('file_roots')];
  const order =
    Array.isArray(wanted) && wanted.length > 0
      ? wanted.map(str).filter((saltenv) => served.includes(saltenv))
      : ['base', ...(isDict(roots) ? [...roots.keys()].map(str) : []), ...served];
  return [...new Set(order)].filter((saltenv) => saltenv !== ANY_ENVIRONMENT);
}

/** As in Salt, only plain names survive. */
function combined(earlier: TopEntry, later: TopEntry): TopEntry {
  const names = ({ items }: TopEntry): TopItem[] =>
    items.filter((item): item is TopItem => 'name' in item && item.saltenv === undefined);
  return { ...later, matcher: later.matcher ?? earlier.matcher, items: union(names(earlier), names(later)) };
}

function union(first: readonly TopItem[], second: readonly TopItem[]): TopItem[] {
  const known = new Set(first.map((item) => item.name));
  return [...first, ...second.filter((item) => !known.has(item.name))];
}
