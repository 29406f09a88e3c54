import {
  type Dict,
  dictHas,
  didYouMean,
  equals,
  repr,
  SaltError,
  type Source,
  type Value,
} from '@salt-ts/core/internal';
import type { Alias, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { parseDocument, spanOf, yamlPackage } from './full-parser.js';
import { DATA_LIMITS, tooDeep } from './limits.js';
import { resolvePlain } from './scalars.js';
import { SubsetScanner } from './subset-scanner.js';
import { constructorOf, shortTag } from './tags.js';

/** How much a node holds once its aliases are written out. */
interface Extent {
  nodes: number;
  characters: number;
}

interface Anchored extends Extent {
  value: Value;
  height: number;
}

/** Reads any YAML that Salt reads, and explains any that it refuses. */
export function readFull(source: Source): Value {
  return new TreeReader(source).read(parseDocument(source), 0);
}

class TreeReader {
  private readonly yaml = yamlPackage();
  /** An anchor whose node is still being read has no entry yet, only its name. */
  private readonly anchors = new Map<string, Anchored | undefined>();
  private readonly total: Extent = { nodes: 0, characters: 0 };
  private readonly aliased: Extent = { nodes: 0, characters: 0 };
  private deepest = 0;

  constructor(private readonly source: Source) {}

  read(node: ParsedNode | null, depth: number): Value {
    if (node === null) return null;
    if (this.yaml.isAlias(node)) return this.alias(node, depth);
    const { anchor } = node;
    if (anchor === undefined) return this.tagged(node, depth);
    if (!/^[\w-]+$/.test(anchor))
      this.fail(node, 'yaml-anchor', `the anchor "${anchor}" may hold only letters, digits, "-" and "_"`);
    if (this.anchors.has(anchor)) this.fail(node, 'yaml-anchor', `the anchor "${anchor}" is defined twice`);
    this.anchors.set(anchor, undefined);
    const before = { ...this.total, deepest: this.deepest };
    this.deepest = depth;
    const value = this.tagged(node, depth);
    const [nodes, characters] = [this.total.nodes - before.nodes, this.total.characters - before.characters];
    this.anchors.set(anchor, { value, nodes, characters, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, before.deepest);
    return value;
  }

  private fail(node: ParsedNode, code: string, message: string, help?: string): never {
    throw new SaltError(code, message, { span: spanOf(this.source, node), help });
  }

  private reach(node: ParsedNode, depth: number): void {
    if (depth > DATA_LIMITS.depth) throw tooDeep(spanOf(this.source, node));
    this.deepest = Math.max(this.deepest, depth);
  }

  private alias(node: Alias.Parsed, depth: number): Value {
    const name = node.source;
    const target = this.anchors.get(name);
    if (this.anchors.has(name) && !target)
      this.fail(node, 'yaml-alias', `the alias "*${name}" is inside the value that it names`);
    if (!target) {
      const help = didYouMean(name, [...this.anchors.keys()]) ?? 'put a value that starts with "*" in quotes';
      this.fail(node, 'yaml-alias', `no anchor "&${name}" comes before this alias`, help);
    }
    for (const extent of [this.total, this.aliased]) {
      extent.nodes += target.nodes;
      extent.characters += target.characters;
    }
    const { aliasedNodes, aliasedCharacters } = DATA_LIMITS;
    if (this.aliased.nodes > aliasedNodes || this.aliased.characters > aliasedCharacters) {
      this.fail(
        node,
        'data-too-large',
        `aliases expand to more than ${aliasedNodes} values or ${aliasedCharacters} characters`,
      );
    }
    this.reach(node, depth + target.height);
    return target.value;
  }

  private tagged(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Value {
    const content = this.content(node, depth);
    if (node.tag === undefined || node.tag === '!') {
      if (typeof content !== 'string' || (node.tag === undefined && !this.isPlain(node))) return content;
      const value = resolvePlain(content);
      if (value === undefined)
        this.fail(node, 'yaml-value', 'YAML has no meaning for this unquoted value', 'put it in quotes');
      return value;
    }
    const construct = constructorOf(node.tag);
    const tag = shortTag(node.tag);
    if (!construct)
      this.fail(node, 'yaml-tag', `the tag "${tag}" is not allowed`, 'put a value that starts with "!" in quotes');
    const value = construct(content);
    return value === undefined ? this.fail(node, 'yaml-tag', `this value does not fit its tag "${tag}"`) : value;
  }

  private isPlain(node: ParsedNode, text?: string): boolean {
    return (
      this.yaml.isScalar(node) && node.type === 'PLAIN' && (text === undefined || (node.source === text && !node.tag))
    );
  }

  private content(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Value {
    this.total.nodes += 1;
    if (this.yaml.isScalar(node)) return this.scalarText(node);
    this.reach(node, depth + 1);
    return this.yaml.isMap(node) ? this.dict(node, depth + 1) : node.items.map((item) => this.read(item, depth + 1));
  }

  /** The package reads some blank lines in quoted and block scalars otherwise than Salt, so those are read again. */
  private scalarText(node: Scalar.Parsed): string {
    this.total.characters += node.source.length;
    if (node.type === 'PLAIN') return node.source;
    const { text } = this.source;
    let end = node.range[1];
    while (end < text.length && ' \r\n'.includes(text.charAt(end))) end += 1;
    const written = text.slice(node.range[0], end).replace(/\r\n?|\x85/g, '\n');
    const value = SubsetScanner.scalar(written, node.srcToken?.indent ?? 0);
    if (typeof value === 'string') return value;
    if (node.type !== 'QUOTE_DOUBLE')
      this.fail(node, 'yaml-syntax', 'invalid YAML: a tab cannot indent this text', 'indent with spaces');
    return this.fail(
      node,
      'yaml-syntax',
      'invalid YAML: an escape here is no character',
      'write a UTF-16 pair as one escape, such as \\U0001F9C2',
    );
  }

  private dict(node: YAMLMap.Parsed, depth: number): Dict {
    const own: Dict = new Map();
    const keyNodes: ParsedNode[] = [];
    const merges: [place: ParsedNode, dict: Dict][] = [];
    for (const { key: keyNode, value: valueNode } of node.items) {
      if (this.isPlain(keyNode, '<<')) {
        for (const dict of this.merged(keyNode, this.read(valueNode, depth - 1))) merges.push([keyNode, dict]);
        continue;
      }
      if (this.isPlain(keyNode, '') && !keyNode.anchor)
        this.fail(keyNode, 'yaml-key', 'this colon has no key before it');
      const key = this.isPlain(keyNode, '=') ? '=' : this.read(keyNode, depth);
      if (Array.isArray(key) || key instanceof Map) {
        this.fail(
          keyNode,
          'yaml-key',
          'a list or dict cannot be a key',
          'put it in quotes; "{{ }}" here means that Jinja did not run on this text',
        );
      }
      if (dictHas(own, key)) {
        const first = keyNodes[[...own.keys()].findIndex((other) => equals(other, key))] ?? keyNode;
        throw new SaltError('duplicate-key', `the key ${showKey(key)} is given twice`, {
          span: spanOf(this.source, keyNode),
          chain: [spanOf(this.source, first)],
        });
      }
      keyNodes.push(keyNode);
      own.set(key, this.read(valueNode, depth));
    }
    return merges.length === 0 ? own : new Map([...this.inherited(merges, own), ...own]);
  }

  private merged(place: ParsedNode, value: Value): Dict[] {
    const dicts = Array.isArray(value) ? value.toReversed() : [value];
    return dicts.every((dict) => dict instanceof Map)
      ? dicts
      : this.fail(place, 'yaml-merge', '"<<" takes a dict or a list of dicts');
  }

  private inherited(merges: [ParsedNode, Dict][], own: Dict): Dict {
    const inherited: Dict = new Map();
    for (const [place, dict] of merges) {
      for (const [key, value] of dict) {
        if (dictHas(own, key)) continue;
        if (dictHas(inherited, key)) {
          this.fail(
            place,
            'duplicate-key',
            `the key ${showKey(key)} is in two of the merged dicts`,
            'give it a value of its own here',
          );
        }
        inherited.set(key, value);
      }
    }
    return inherited;
  }
}

function showKey(key: Value): string {
  return typeof key === 'string' ? `"${key}"` : repr(key);
}
