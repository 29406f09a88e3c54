import { type Dict, PyObject, repr, SaltError, typeName, type Value } from '@salt-ts/core/internal';
import { sortedEntries } from './key-order.js';
import { DATA_LIMITS, tooDeep } from './limits.js';

export interface JsonOptions {
  /** Spaces, or the text, for each level. Without it the result is one line. */
  readonly indent?: number | string | null | undefined;
  readonly sortKeys?: boolean | undefined;
  /** Escapes everything outside ASCII. Off by default, as in Salt. */
  readonly ensureAscii?: boolean | undefined;
  readonly separators?: readonly [item: string, key: string] | undefined;
  /** The text to write for bytes and objects, which are otherwise refused. */
  readonly fallback?: ((value: Value) => string) | undefined;
}

const NON_FINITE = new Map([
  ['nan', 'NaN'],
  ['inf', 'Infinity'],
  ['-inf', '-Infinity'],
]);

/** Most text is printable ASCII with no quote or backslash, and needs no escapes. */
const PLAIN = /^[ !#-[\]-~]*$/;

function refuse(message: string): never {
  throw new SaltError('not-serializable', message);
}

/** Writes JSON with the spacing and numbers of Python's `json.dumps`. */
export function dumpJson(value: Value, options: JsonOptions = {}): string {
  const unit =
    typeof options.indent === 'number' ? ' '.repeat(Math.max(0, options.indent)) : (options.indent ?? undefined);
  const [comma, colon] = options.separators ?? [unit === undefined ? ', ' : ',', ': '];

  function quote(text: string): string {
    if (PLAIN.test(text)) return `"${text}"`;
    const quoted = JSON.stringify(text);
    if (!options.ensureAscii) return quoted;
    return quoted.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  }

  function scalar(item: Value): string {
    if (typeof item === 'string') return quote(item);
    if (item === null || typeof item === 'boolean' || Number.isSafeInteger(item)) return JSON.stringify(item);
    if (item instanceof Uint8Array || item instanceof PyObject || Array.isArray(item)) {
      return options.fallback ? quote(options.fallback(item)) : refuse(`JSON has no form for this ${typeName(item)}`);
    }
    const text = repr(item);
    return NON_FINITE.get(text) ?? text;
  }

  // Large results repeat a few keys and depths.
  const labels = new Map<Value, string>();
  const margins: string[] = [];

  function label(name: Value): string {
    let text = labels.get(name);
    if (text === undefined) {
      const key = scalar(name);
      labels.set(name, (text = (key.startsWith('"') ? key : `"${key}"`) + colon));
    }
    return text;
  }

  function sorted(dict: Dict): [Value, Value][] {
    return (
      sortedEntries(dict) ?? refuse('cannot sort the keys of a dict that mixes kinds of key, such as text and numbers')
    );
  }

  function write(item: Value, depth: number): string {
    if (typeof item === 'string') return quote(item);
    return Array.isArray(item) || item instanceof Map ? collection(item, depth) : scalar(item);
  }

  function collection(item: Value[] | Dict, depth: number): string {
    const isList = Array.isArray(item);
    if (depth > 2 * DATA_LIMITS.depth) throw tooDeep();
    const outer = unit === undefined ? '' : (margins[depth] ??= `\n${unit.repeat(depth)}`);
    const inner = outer && outer + unit;
    // Joined, since text that grows by `+=` keeps every piece until it is read.
    const members: string[] = [];
    const add = (member: Value, name: Value): void => {
      members.push(isList ? write(member, depth + 1) : label(name) + write(member, depth + 1));
    };
    if (isList || !options.sortKeys) item.forEach(add);
    else sorted(item).forEach((entry) => add(entry[1], entry[0]));
    const text = members.length === 0 ? '' : inner + members.join(comma + inner) + outer;
    return isList ? `[${text}]` : `{${text}}`;
  }

  return write(value, 0);
}
