import { diagnosticsOf, type Dict, dictHas, equals, SaltError, type Source, type Value } from '@salt-ts/core/internal';
import type { Alias, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { Anchors, showKey, withMerged } from './anchors.js';
import { parseDocument, spanOf, yamlPackage } from './full-parser.js';
import { DATA_LIMITS, tooDeep } from './limits.js';
import { resolvePlain } from './scalars.js';
import { SubsetScanner } from './subset-scanner.js';
import { constructorOf, shortTag } from './tags.js';

/** Reads any YAML that Salt reads, and explains any that it refuses. */
export function readFull(source: Source): Value {
  return new TreeReader(source).read(parseDocument(source), 0);
}

class TreeReader {
  private readonly yaml = yamlPackage();
  private readonly anchors = new Anchors();

  constructor(private readonly source: Source) {}

  read(node: ParsedNode | null, depth: number): Value {
    if (node === null) return null;
    if (this.yaml.isAlias(node)) return this.at(node, () => this.anchors.use(node.source, depth));
    const { anchor } = node;
    const read = (): Value => this.tagged(node, depth);
    return anchor === undefined ? read() : this.at(node, () => this.anchors.define(anchor, read));
  }

  /** Puts errors that have no place at a node. */
  private at<T>(node: ParsedNode, work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw error instanceof SaltError ? new SaltError(diagnosticsOf(error, spanOf(this.source, node))) : error;
    }
  }

  private fail(node: ParsedNode, code: string, message: string, help?: string): never {
    throw new SaltError(code, message, { span: spanOf(this.source, node), help });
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

  /** `&name: value` has a key to Salt: None, with an anchor. */
  private lacksKey(key: ParsedNode): boolean {
    return (
      this.isPlain(key, '') && !/&[\w-]+ *$/.test(this.source.text.slice(Math.max(0, key.range[0] - 100), key.range[0]))
    );
  }

  private content(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Value {
    if (this.yaml.isScalar(node)) return this.scalarText(node);
    if (depth >= DATA_LIMITS.depth) throw tooDeep(spanOf(this.source, node));
    return this.yaml.isMap(node) ? this.dict(node, depth + 1) : node.items.map((item) => this.read(item, depth + 1));
  }

  /** The package reads some blank lines in quoted and block scalars otherwise than Salt, so those are read again. */
  private scalarText(node: Scalar.Parsed): string {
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
    const merges: Value[] = [];
    let mergeKey: ParsedNode | undefined;
    for (const { key: keyNode, value: valueNode } of node.items) {
      if (this.isPlain(keyNode, '<<')) {
        merges.push(this.read(valueNode, depth));
        mergeKey = keyNode;
        continue;
      }
      if (this.lacksKey(keyNode)) this.fail(keyNode, 'yaml-key', 'this colon has no key before it');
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
    return mergeKey ? this.at(mergeKey, () => withMerged(own, merges)) : own;
  }
}
