import { type Dict, dictHas, didYouMean, repr, SaltError, type Value } from '@salt-ts/core/internal';
import { DATA_LIMITS, tooDeep } from './limits.js';

/** How much a value holds once its aliases are written out. */
interface Extent {
  nodes: number;
  characters: number;
  height: number;
}

/** The anchors of one document. Its errors have no place: the reader that calls it knows that. */
export class Anchors {
  /** An anchor whose node is still being read has no value yet. */
  private readonly values = new Map<string, Value | undefined>();
  private readonly extents = new Map<Value, Extent>();
  private aliasedNodes = 0;
  private aliasedCharacters = 0;

  define(name: string, read: () => Value): Value {
    if (!/^[\w-]+$/.test(name))
      throw new SaltError('yaml-anchor', `the anchor "${name}" may hold only letters, digits, "-" and "_"`);
    if (this.values.has(name)) throw new SaltError('yaml-anchor', `the anchor "${name}" is defined twice`);
    this.values.set(name, undefined);
    const value = read();
    this.values.set(name, value);
    return value;
  }

  /** The anchor's own value, not a copy, for an alias inside `depth` collections. */
  use(name: string, depth: number): Value {
    const value = this.values.get(name);
    if (value === undefined) {
      if (this.values.has(name))
        throw new SaltError('yaml-alias', `the alias "*${name}" is inside the value that it names`);
      const help = didYouMean(name, this.values.keys()) ?? 'put a value that starts with "*" in quotes';
      throw new SaltError('yaml-alias', `no anchor "&${name}" comes before this alias`, { help });
    }
    const { nodes, characters, height } = this.measure(value);
    if (depth + height > DATA_LIMITS.depth) throw tooDeep();
    this.aliasedNodes += nodes;
    this.aliasedCharacters += characters;
    const { aliasedNodes, aliasedCharacters } = DATA_LIMITS;
    if (this.aliasedNodes <= aliasedNodes && this.aliasedCharacters <= aliasedCharacters) return value;
    throw new SaltError(
      'data-too-large',
      `aliases expand to more than ${aliasedNodes} values or ${aliasedCharacters} characters`,
    );
  }

  private measure(value: Value): Extent {
    if (!Array.isArray(value) && !(value instanceof Map)) {
      return {
        nodes: 1,
        characters: typeof value === 'string' || value instanceof Uint8Array ? value.length : 0,
        height: 0,
      };
    }
    const known = this.extents.get(value);
    if (known) return known;
    const extent = { nodes: 1, characters: 0, height: 1 };
    for (const member of Array.isArray(value) ? value : [...value.keys(), ...value.values()]) {
      const { nodes, characters, height } = this.measure(member);
      extent.nodes += nodes;
      extent.characters += characters;
      extent.height = Math.max(extent.height, height + 1);
    }
    this.extents.set(value, extent);
    return extent;
  }
}

export function showKey(key: Value): string {
  return typeof key === 'string' ? `"${key}"` : repr(key);
}

/** A dict with what its `<<` keys name. Those entries come first, from the last dict of a list to the first. */
export function withMerged(own: Dict, merges: readonly Value[]): Dict {
  const inherited: Dict = new Map();
  for (const dict of merges.flatMap((merge) => (Array.isArray(merge) ? merge.toReversed() : [merge]))) {
    if (!(dict instanceof Map)) throw new SaltError('yaml-merge', '"<<" takes a dict or a list of dicts');
    for (const [key, value] of dict) {
      if (dictHas(own, key)) continue;
      if (dictHas(inherited, key)) {
        const help = 'give it a value of its own here';
        throw new SaltError('duplicate-key', `the key ${showKey(key)} is in two of the merged dicts`, { help });
      }
      inherited.set(key, value);
    }
  }
  return new Map([...inherited, ...own]);
}
