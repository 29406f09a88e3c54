import type { Context } from '@salt-ts/catalog/internal';
import {
  type Diagnostic,
  diagnosticsOf,
  type Dict,
  isDict,
  numeric,
  SaltError,
  type Source,
  str,
  truthy,
  typeName,
  type Value,
} from '@salt-ts/core/internal';
import { Place } from './place.js';
import type { SlsTree } from './sls-tree.js';
import { parseSaltUrl } from './url.js';

/** An SLS name or glob that a top file lists. */
export interface TopItem {
  readonly name: string;
  /** Set when the item is written `environment: name`. */
  readonly saltenv?: string;
  readonly place?: Place;
}

/** A target with what is listed under it. */
export interface TopEntry {
  readonly target: string;
  /** The value of `match:`, when there is one. */
  readonly matcher: string | undefined;
  /** A nested entry comes from `subfilter`, and counts only when both targets match. */
  readonly items: readonly (TopItem | TopEntry)[];
  readonly order: number;
  readonly ignoreMissing: boolean;
  readonly place: Place;
}

/** What one top file says about one environment. */
export interface TopSection {
  readonly saltenv: string;
  readonly entries: readonly TopEntry[];
  /** Kept apart, because a section that the merging strategy passes over cannot fail a run. */
  readonly diagnostics: readonly Diagnostic[];
}

/** The sections of an environment's top file, then those of the files that it includes. */
export async function readTopFile(
  context: Context,
  tree: SlsTree,
  { topfile, saltenv }: { readonly topfile: string; readonly saltenv: string },
  diagnostics: Diagnostic[],
): Promise<TopSection[]> {
  const where = parseSaltUrl(topfile, saltenv) ?? { path: topfile.replace(/^\//, ''), saltenv };

  /** Salt follows the includes of the first file only. */
  async function read(source: Source, path: string): Promise<TopSection[]> {
    const rendered = await tree.render(context, source, { saltenv, path });
    const place = new Place(rendered.locate);
    const top = dictOf(truthy(rendered.data) ? rendered.data : new Map(), place, 'a top file', diagnostics);
    const sections = [...top].filter(([key]) => key !== 'include').map(([key, value]) => section(key, value, place));
    const patterns = top.get('include');
    if (patterns === undefined || path !== where.path) return sections;
    if (!Array.isArray(patterns)) throw new SaltError([malformed(place.at('include'), '"include" must be a list')]);
    const matched = await Promise.all(patterns.map((pattern) => tree.matching(str(pattern), saltenv)));
    for (const name of new Set(matched.flat())) {
      const file = await tree.read(name, saltenv);
      if (file && file.path !== path) sections.push(...(await read(file.source, file.path)));
    }
    return sections;
  }

  try {
    const source = await tree.files.readSource(where.path, where.saltenv);
    return source ? await read(source, where.path) : [];
  } catch (error) {
    diagnostics.push(...diagnosticsOf(error));
    return [];
  }
}

function section(key: Value, targets: Value, top: Place): TopSection {
  const diagnostics: Diagnostic[] = [];
  const place = top.at(key);
  const saltenv = str(key);
  const entries = entriesOf(dictOf(targets, place, `the environment "${saltenv}"`, diagnostics), place, diagnostics);
  return { saltenv, entries, diagnostics };
}

function entriesOf(targets: Dict, place: Place, diagnostics: Diagnostic[]): TopEntry[] {
  return Array.from(targets, ([target, list]) => entryOf(str(target), list, place.at(target), diagnostics));
}

function entryOf(target: string, list: Value, place: Place, diagnostics: Diagnostic[]): TopEntry {
  const items: (TopItem | TopEntry)[] = [];
  const settings: Dict = new Map();
  const skip = (at: Place, message: string): void => {
    diagnostics.push({ severity: 'warning', code: 'ignored-top-item', message, span: at.span() });
  };
  if (!Array.isArray(list)) diagnostics.push(malformed(place, `the target "${target}" needs a list of SLS names`));
  for (const [index, item] of (Array.isArray(list) ? list : []).entries()) {
    const at = place.at(index);
    if (typeof item === 'string') items.push({ name: item, place: at });
    else if (!isDict(item)) skip(at, `this ${typeName(item)} is not an SLS name, and is left out`);
    for (const [key, value] of isDict(item) ? item : []) {
      if (key === 'match' || key === 'order' || key === 'ignore_missing') settings.set(key, value);
      else if (key === 'subfilter' && isDict(value)) items.push(...entriesOf(value, at.at(key), diagnostics));
      else if (typeof value === 'string') items.push({ name: value, saltenv: str(key), place: at });
      else if (truthy(value)) skip(at, `"${str(key)}" is left out: it is neither an SLS name nor a setting`);
      else {
        const message = `"${str(key)}" has a colon after it, so it is no SLS name`;
        diagnostics.push({ severity: 'error', code: 'ignored-top-item', message, span: at.span() });
      }
    }
  }
  const order = settings.get('order');
  return {
    target,
    matcher: settings.has('match') ? str(settings.get('match') ?? null) : undefined,
    items,
    order: Math.trunc(Number(numeric(order) ?? order)) || 0,
    ignoreMissing: truthy(settings.get('ignore_missing')),
    place,
  };
}

function dictOf(value: Value, place: Place, subject: string, diagnostics: Diagnostic[]): Dict {
  if (isDict(value)) return value;
  const found = value === null ? 'empty' : `a ${typeName(value)}`;
  diagnostics.push(malformed(place, `${subject} must be a dict, not ${found}`));
  return new Map();
}

function malformed(place: Place, message: string): Diagnostic {
  const help = "a top file reads: base: {'*': [name, other.name]}";
  return { severity: 'error', code: 'malformed-top', message, span: place.span('key'), help };
}
