import { type Dict, float, int, isDict, numeric, repr, SaltError, str, type Value } from '@salt-ts/core/internal';
import { parse, TomlError } from 'smol-toml';
import { expectDict } from '../lookup.js';
import type { Serializer } from './index.js';
import { readOptions } from './options.js';

type Table = readonly [path: string, content: Dict];

/** Writes in the layout of Python's `toml` package, so that files which Salt wrote stay as they are. */
export const toml: Serializer = {
  serialize(value, options) {
    readOptions('toml', {}, options);
    const root = expectDict(value, 'the data of a TOML file');
    let text = bodyOf('', root);
    for (const [path, content] of tablesBelow('', root)) {
      const body = bodyOf(`${path}.`, content);
      // A table that holds only tables needs no heading.
      if (body === '' && [...content.values()].some(isDict)) continue;
      text += `${text === '' || text.endsWith('\n\n') ? '' : '\n'}[${path}]\n${body}`;
    }
    return text;
  },
  deserialize(source, options) {
    readOptions('toml', {}, options);
    try {
      return fromToml(parse(source.text, { integersAsBigInt: true }));
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const above = source.text.split('\n').slice(0, error.line - 1);
      const start = above.reduce((sum, line) => sum + line.length + 1, error.column - 1);
      throw new SaltError('syntax-error', error.message.replace(/\n.*/s, ''), {
        span: { source, start, end: start + 1 },
      });
    }
  },
};

/** Every nested table, the shallowest first. */
function tablesBelow(prefix: string, content: Dict): Table[] {
  const children = (lead: string, parent: Dict): Table[] =>
    [...parent].flatMap(([key, item]) => (isDict(item) ? [[lead + keyOf(key), item] as const] : []));
  const tables = children(prefix, content);
  for (const [path, table] of tables) tables.push(...children(`${path}.`, table));
  return tables;
}

/** A table's plain keys, and then its lists of tables. TOML has no None, so such keys are left out. */
function bodyOf(prefix: string, content: Dict): string {
  let [keys, lists] = ['', ''];
  for (const [key, item] of content) {
    if (Array.isArray(item) && item.length > 0 && item.every(isDict)) {
      lists += item.map((entry) => listEntry(prefix + keyOf(key), entry)).join('');
    } else if (item !== null && !isDict(item)) keys += `${keyOf(key)} = ${inline(item)}\n`;
  }
  return keys + lists;
}

function listEntry(path: string, entry: Dict): string {
  const nested = tablesBelow(`${path}.`, entry).map(([inner, content]) => {
    const body = bodyOf(`${inner}.`, content);
    return body === '' && [...content.values()].some(isDict) ? '' : `[${inner}]\n${body}`;
  });
  return `[[${path}]]\n${bodyOf(`${path}.`, entry)}\n${nested.join('')}`;
}

function keyOf(key: Value): string {
  return /^[\w-]+$/.test(str(key)) ? str(key) : inline(str(key));
}

function inline(value: Value): string {
  if (typeof value === 'boolean') return String(value);
  if (numeric(value) !== undefined) return repr(value);
  if (Array.isArray(value)) return `[${value.map((item) => ` ${inline(item)},`).join('')}]`;
  if (isDict(value)) return `{ ${Array.from(value, ([key, item]) => `${keyOf(key)} = ${inline(item)}`).join(', ')} }`;
  return JSON.stringify(str(value)).replaceAll('\x7f', '\\u007f');
}

function fromToml(data: unknown): Value {
  if (typeof data === 'bigint') return int(data);
  if (typeof data === 'number') return float(data);
  if (typeof data === 'string' || typeof data === 'boolean') return data;
  if (data instanceof Date) return data.toISOString();
  if (Array.isArray(data)) return data.map(fromToml);
  return new Map(Object.entries(data as object).map(([key, item]) => [key, fromToml(item)]));
}
