import { dict, type Dict, isDict, SaltError, str, updateDict, type Value } from '@salt-ts/core/internal';
import { Settings } from '@salt-ts/fileserver/internal';

export interface Query {
  readonly text: string;
  /** The key that its results go under. */
  readonly root: string | undefined;
  /** How many columns are keys. 0 is all but the last. */
  readonly depth: number;
  /** The columns, from 1, under whose keys there is a list. */
  readonly withLists: readonly number[];
  readonly asList: boolean;
  readonly asJson: boolean;
  readonly ignoreNull: boolean;
}

/** A list of queries, or a dict of them by the key that each fills. */
export function queriesOf(written: Value): Query[] {
  if (!isDict(written)) return (Array.isArray(written) ? written : [written]).map((one) => queryOf(one, undefined));
  return [...written].sort(([a], [b]) => (str(a) < str(b) ? -1 : 1)).map(([root, one]) => queryOf(one, str(root)));
}

function queryOf(written: Value, root: string | undefined): Query {
  const [query, depth] = Array.isArray(written) ? written : [written];
  const known = ['query', 'depth', 'as_list', 'as_json', 'with_lists', 'ignore_null'];
  const settings = new Settings('a query', isDict(written) ? written : dict({ query, depth }), known);
  const text = settings.text('query');
  if (text === undefined) throw settings.refuse('needs its SQL');
  return {
    text,
    root,
    depth: settings.number('depth', 0),
    withLists: settings.texts('with_lists').flatMap((part) => part.split(',').map(Number)),
    asList: settings.flag('as_list'),
    asJson: settings.flag('as_json'),
    ignoreNull: settings.flag('ignore_null'),
  };
}

/** Builds nested dicts from rows, whose first columns are keys. */
export class RowTree {
  readonly #root: Dict = new Map();
  /** The dicts that end up as lists of their values. */
  readonly #listed = new Set<Dict>();

  get data(): Dict {
    return this.#settled(this.#root) as Dict;
  }

  merge(query: Query, data: Dict): void {
    updateDict(this.#topOf(query), data, { mergeLists: query.asList });
  }

  add(query: Query, columns: readonly string[], rows: readonly Value[][]): void {
    const most = columns.length - 1;
    if (most < 1) throw new SaltError('malformed-pillar', 'a query must give a key and a value, or set as_json');
    const depth = Math.min(query.depth || most, most);
    const top = this.#topOf(query);
    for (const row of rows) {
      let node = top;
      for (const [index, key] of row.slice(0, depth === most ? depth - 1 : depth).entries()) {
        node = childOf(node, key);
        if (query.withLists.includes(index + 1)) this.#listed.add(node);
      }
      if (depth === most) put(node, row[most - 1] ?? null, row[most] ?? null, query, query.withLists.includes(depth));
      else for (let at = depth; at <= most; at++) put(node, columns[at] ?? null, row[at] ?? null, query, false);
    }
  }

  #topOf({ root }: Query): Dict {
    return root === undefined ? this.#root : childOf(this.#root, root);
  }

  #settled(value: Value): Value {
    if (!isDict(value)) return value;
    const entries = Array.from(value, ([key, item]) => [key, this.#settled(item)] as const);
    return this.#listed.has(value) ? entries.map(([, item]) => item) : new Map(entries);
  }
}

function childOf(parent: Dict, key: Value): Dict {
  const known = parent.get(key);
  const child: Dict = isDict(known) ? known : new Map();
  parent.set(key, child);
  return child;
}

function put(node: Dict, key: Value, value: Value, { asList, ignoreNull }: Query, isList: boolean): void {
  if (value === null && ignoreNull) return;
  const known = node.get(key);
  if (known !== undefined && (asList || isList)) node.set(key, [...(Array.isArray(known) ? known : [known]), value]);
  else node.set(key, isList ? [value] : value);
}
