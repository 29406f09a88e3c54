import { equals, SaltError, type Source, type Span, type Value } from '@salt-ts/core/internal';
import type { ParsedNode } from 'yaml';
import type { DataPath } from '../types.js';
import { parseDocument, spanOf, yamlPackage } from './full-parser.js';
import { DATA_LIMITS } from './limits.js';
import { locateByLines } from './locate-by-lines.js';
import { resolvePlain } from './scalars.js';

interface Entry {
  readonly key?: ParsedNode;
  readonly value: ParsedNode | null;
}

/** A parsed source, with an index for each dict that was asked about. */
class Outline {
  private readonly yaml = yamlPackage();
  private readonly indexes = new Map<ParsedNode, Map<Value, Entry>>();
  private anchors: Map<string, ParsedNode> | undefined;

  constructor(readonly root: ParsedNode | null) {}

  child(parent: ParsedNode | null, step: Value): Entry | undefined {
    const node = this.target(parent);
    if (this.yaml.isSeq<ParsedNode>(node)) {
      const value = typeof step === 'number' ? node.items[step] : undefined;
      return value && { value };
    }
    const index = this.index(node);
    return (
      index.get(step) ?? (typeof step === 'string' ? undefined : [...index].find(([key]) => equals(key, step))?.[1])
    );
  }

  private target(node: ParsedNode | null): ParsedNode | null {
    if (!this.yaml.isAlias(node)) return node;
    if (!this.anchors) {
      const anchors = (this.anchors = new Map());
      this.yaml.visit(this.root, {
        Value(_key, one) {
          if (one.anchor) anchors.set(one.anchor, one);
        },
      });
    }
    return this.anchors.get(node.source) ?? null;
  }

  private index(node: ParsedNode | null): Map<Value, Entry> {
    if (!this.yaml.isMap<ParsedNode, ParsedNode | null>(node)) return new Map();
    const known = this.indexes.get(node);
    if (known) return known;
    const index = new Map<Value, Entry>();
    this.indexes.set(node, index);
    for (const entry of node.items) {
      const { key } = entry;
      if (!this.yaml.isScalar(key)) continue;
      const name = key.type === 'PLAIN' && !key.tag ? resolvePlain(key.source) : key.source;
      if (name !== undefined) index.set(name, entry);
      else
        for (const [merged, place] of this.mergedEntries(entry.value)) if (!index.has(merged)) index.set(merged, place);
    }
    return index;
  }

  private mergedEntries(value: ParsedNode | null): [Value, Entry][] {
    const node = this.target(value);
    return (this.yaml.isSeq<ParsedNode>(node) ? node.items : [node]).flatMap((one) => [
      ...this.index(this.target(one)),
    ]);
  }
}

const outlines = new WeakMap<Source, Outline>();

/** A look by lines goes through every line, so after this many a parse is the cheaper. */
const MOST_LOOKS = 200;
const looks = new WeakMap<Source, number>();

function parseQuietly(source: Source): ParsedNode | null {
  try {
    return source.text.length > DATA_LIMITS.fullParserCharacters ? null : parseDocument(source);
  } catch (error) {
    if (error instanceof SaltError) return null;
    throw error;
  }
}

/** Where the node at `path` is written, or its key. Falls back to the nearest enclosing node. Parses a source once. */
export function locateInYaml(source: Source, path: DataPath, part: 'key' | 'value' = 'value'): Span {
  const count = (looks.get(source) ?? 0) + 1;
  looks.set(source, count);
  const quick = count <= MOST_LOOKS ? locateByLines(source, path, part) : undefined;
  if (quick) return quick;
  const outline = outlines.get(source) ?? new Outline(parseQuietly(source));
  outlines.set(source, outline);
  let entry: Entry = { value: outline.root };
  let wantsKey = part === 'key';
  for (const step of path) {
    const child = outline.child(entry.value, step);
    if (!child) {
      wantsKey = true;
      break;
    }
    entry = child;
  }
  const { key, value } = entry;
  const node = key && (wantsKey || !value || value.range[0] === value.range[1]) ? key : value;
  return node ? spanOf(source, node) : { source, start: 0, end: 0 };
}
