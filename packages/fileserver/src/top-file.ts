import { type Context, renderData } from '@salt-ts/catalog/internal';
import {
  type Diagnostic,
  diagnosticsOf,
  type Dict,
  isDict,
  numeric,
  type Span,
  str,
  truthy,
  typeName,
  type Value,
} from '@salt-ts/core/internal';
import type { DataPath, Rendered } from '@salt-ts/renderer/internal';
import type { SlsFile, SlsTree } from './sls-tree.js';
import { parseSaltUrl } from './url.js';

/** An SLS name or glob that a top file lists. */
export interface TopItem {
  readonly name: string;
  readonly saltenv: string;
  readonly locate: () => Span | undefined;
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
  readonly locate: () => Span;
}

/** Entries by environment, then by target. */
export type Top = Map<string, Map<string, TopEntry>>;

export interface TopReader {
  readonly context: Context;
  readonly tree: SlsTree;
  readonly diagnostics: Diagnostic[];
  /** Pillar skips a malformed list that a state top file is refused for. */
  readonly kind: 'state' | 'pillar';
}

/** An environment's top file, then each that it includes. Empty when it has none. */
export async function readTopFiles(reader: TopReader, topfile: string, saltenv: string): Promise<Top[]> {
  const { context, tree, diagnostics } = reader;
  const where = parseSaltUrl(topfile, saltenv) ?? { path: topfile.replace(/^\//, ''), saltenv };
  const tops: Top[] = [];
  const seen = new Set<string>();

  async function add({ source, path }: Pick<SlsFile, 'source' | 'path'>): Promise<void> {
    const parser = new TopParser(reader, await renderData(context, source, { saltenv, path }));
    tops.push(parser.sections());
    for (const pattern of parser.includes()) {
      for (const name of await tree.matching(pattern, saltenv)) {
        const file = seen.has(name) ? undefined : await tree.read(name, saltenv);
        seen.add(name);
        if (file && file.path !== where.path) await add(file);
      }
    }
  }

  try {
    const source = await context.files.readSource(where.path, where.saltenv);
    if (source) await add({ source, path: where.path });
  } catch (error) {
    diagnostics.push(...diagnosticsOf(error));
  }
  return tops;
}

class TopParser {
  readonly #reader: TopReader;
  readonly #rendered: Rendered;

  constructor(reader: TopReader, rendered: Rendered) {
    this.#reader = reader;
    this.#rendered = rendered;
  }

  includes(): string[] {
    const { data } = this.#rendered;
    const names = (isDict(data) && data.get('include')) || [];
    if (Array.isArray(names)) return names.map(str);
    this.#refuse(['include'], 'the "include" of a top file must be a list');
    return [];
  }

  sections(): Top {
    const top: Top = new Map();
    for (const [key, targets] of this.#dictAt([], this.#rendered.data ?? new Map(), 'a top file', 'environments')) {
      if (key === 'include') continue;
      const saltenv = str(key);
      const entries = this.#entries([key], this.#dictAt([key], targets, `"${saltenv}"`, 'targets'), saltenv);
      if (entries.length > 0) top.set(saltenv, new Map(entries.map((entry) => [entry.target, entry])));
    }
    return top;
  }

  #entries(path: DataPath, targets: Dict, saltenv: string): TopEntry[] {
    return Array.from(targets, ([target, list]) => this.#entry([...path, target], str(target), list, saltenv));
  }

  #entry(path: DataPath, target: string, list: Value, saltenv: string): TopEntry {
    const items: (TopItem | TopEntry)[] = [];
    const settings: Dict = new Map();
    if (!Array.isArray(list))
      this.#refuse(path, `the target "${target}" needs a list of SLS names`, 'start each with "- "');
    for (const [index, item] of (Array.isArray(list) ? list : []).entries()) {
      const at = [...path, index];
      const locate = (): Span => this.#rendered.locate(at);
      if (typeof item === 'string' && item !== '') items.push({ name: item, saltenv, locate });
      else if (!isDict(item)) this.#skip(at, `this ${typeName(item)} is not an SLS name, and is left out`);
      else {
        for (const [key, value] of item) {
          if (key === 'match' || key === 'order' || key === 'ignore_missing') settings.set(key, value);
          else if (this.#reader.kind === 'pillar') this.#skip(at, `a pillar top file has no setting "${str(key)}"`);
          else if (key === 'subfilter' && isDict(value)) items.push(...this.#entries([...at, key], value, saltenv));
          else if (typeof value === 'string' && value !== '') items.push({ name: value, saltenv: str(key), locate });
          else if (truthy(value)) this.#skip(at, `"${str(key)}" is not followed by an SLS name, and is left out`);
          else this.#refuse(at, `"${str(key)}" has nothing after its colon`, 'an SLS name takes no colon');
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
      locate: () => this.#rendered.locate(path, 'key'),
    };
  }

  #dictAt(path: DataPath, value: Value, subject: string, keys: string): Dict {
    if (isDict(value)) return value;
    this.#refuse(
      path,
      `${subject} must be a dict of ${keys}, not ${value === null ? 'empty' : `a ${typeName(value)}`}`,
    );
    return new Map();
  }

  #refuse(path: DataPath, message: string, help?: string): void {
    const span = this.#rendered.locate(path, 'key');
    this.#reader.diagnostics.push({ severity: 'error', code: 'malformed-top', message, span, help });
  }

  #skip(path: DataPath, message: string): void {
    const span = this.#rendered.locate(path);
    this.#reader.diagnostics.push({ severity: 'warning', code: 'ignored-top-item', message, span });
  }
}
