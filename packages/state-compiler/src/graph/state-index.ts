import { compileGlob, type Dict, didYouMean, hasWildcard, isDict, str, type Value } from '@salt-ts/core/internal';
import { fieldOf } from './chunk.js';

export interface StateNode {
  /** Its place in the low data. */
  readonly position: number;
  readonly chunk: Dict;
  readonly tag: string;
}

/** What one item of a requisite names. `scope` is a state module, `sls`, or `id` for any module. */
export interface Reference {
  readonly scope: string;
  readonly pattern: string;
}

/** Undefined when the item has none of the forms `name`, `module: name` and `sls: name`. */
export function referenceOf(item: Value): Reference | undefined {
  const [key, value] = isDict(item) ? (item.entries().next().value ?? []) : ['id', item];
  if (key === undefined || value === undefined || value === null || isDict(value) || Array.isArray(value)) {
    return undefined;
  }
  // `file.managed: x` means `file: x`.
  return { scope: str(key).split('.', 1)[0] ?? '', pattern: str(value) };
}

/** Nodes by a text key, searched by exact key or by glob. */
class KeyIndex {
  readonly #nodes = new Map<string, StateNode[]>();
  #sorted: string[] | undefined;

  add(key: string, node: StateNode): void {
    const known = this.#nodes.get(key);
    if (!known) this.#nodes.set(key, [node]);
    else if (known.at(-1) !== node) known.push(node);
  }

  keys(): Iterable<string> {
    return this.#nodes.keys();
  }

  exact(key: string): readonly StateNode[] {
    return this.#nodes.get(key) ?? [];
  }

  /** Looks only at the keys that start as the glob does, so that many globs over many states stay cheap. */
  matching(pattern: string): readonly StateNode[] {
    if (!hasWildcard(pattern)) return this.exact(pattern);
    const keys = (this.#sorted ??= [...this.#nodes.keys()].sort());
    const prefix = pattern.slice(0, pattern.search(/[*?[]/));
    const matches = compileGlob(pattern);
    const found = [this.exact(pattern)];
    for (let at = firstNotBefore(keys, prefix); keys[at]?.startsWith(prefix); at++) {
      const key = keys[at] ?? '';
      if (matches(key)) found.push(this.exact(key));
    }
    return inOrder(found.flat());
  }
}

function firstNotBefore(sorted: readonly string[], key: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

function inOrder(nodes: readonly StateNode[]): StateNode[] {
  return [...new Set(nodes)].sort((a, b) => a.position - b.position);
}

/** Each search for a near miss reads every name, so a tree with thousands of faults gets only the first few. */
const MOST_SUGGESTIONS = 50;

/** Finds the states that a reference names. Equal references get the same array. */
export class StateIndex {
  readonly #byName = new KeyIndex();
  readonly #bySls = new KeyIndex();
  readonly #byIncluder = new KeyIndex();
  readonly #found = new Map<string, readonly StateNode[]>();
  #suggestions = 0;

  constructor(nodes: readonly StateNode[]) {
    for (const node of nodes) {
      this.#byName.add(fieldOf(node.chunk, '__id__'), node);
      this.#byName.add(fieldOf(node.chunk, 'name'), node);
      if (node.chunk.has('__sls__')) this.#bySls.add(fieldOf(node.chunk, '__sls__'), node);
      const includers = node.chunk.get('__sls_included_from__');
      if (Array.isArray(includers)) for (const sls of includers) this.#byIncluder.add(str(sls), node);
    }
  }

  find(reference: Reference): readonly StateNode[] {
    const key = `${reference.scope}\0${reference.pattern}`;
    const found = this.#found.get(key) ?? this.#search(reference);
    this.#found.set(key, found);
    return found;
  }

  /** As `find`, with no globs and no `sls`. */
  findExact({ scope, pattern }: Reference): readonly StateNode[] {
    return within(scope, this.#byName.exact(pattern));
  }

  /** Advice on a reference that names nothing. */
  suggest({ scope, pattern }: Reference): string | undefined {
    if (this.#suggestions++ >= MOST_SUGGESTIONS) return undefined;
    if (scope === 'sls') {
      return didYouMean(pattern, this.#bySls.keys()) ?? 'the SLS must be part of this run and hold a state: include it';
    }
    const [namesake] = this.#byName.matching(pattern);
    if (namesake) return `did you mean "${fieldOf(namesake.chunk, 'state')}: ${pattern}"?`;
    return didYouMean(pattern, this.#byName.keys());
  }

  #search({ scope, pattern }: Reference): readonly StateNode[] {
    if (scope === 'sls') return inOrder([...this.#bySls.matching(pattern), ...this.#byIncluder.exact(pattern)]);
    return within(scope, this.#byName.matching(pattern));
  }
}

function within(scope: string, nodes: readonly StateNode[]): readonly StateNode[] {
  return scope === 'id' ? nodes : nodes.filter((node) => node.chunk.get('state') === scope);
}
