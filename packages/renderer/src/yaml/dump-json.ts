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

const PIECES_PER_JOIN = 4096;

function refuse(message: string): never {
  throw new SaltError('not-serializable', message);
}

/** Writes JSON with the spacing and numbers of Python's `json.dumps`. */
export function dumpJson(value: Value, options: JsonOptions = {}): string {
  return new JsonWriter(options).all(value);
}

/** The text around the members of every list and dict at one depth. */
interface Level {
  readonly first: string;
  readonly next: string;
  readonly last: string;
}

class JsonWriter {
  readonly #options: JsonOptions;
  readonly #unit: string | undefined;
  readonly #comma: string;
  readonly #colon: string;
  readonly #levels: Level[] = [];
  /** Large results repeat a few keys. */
  readonly #labels = new Map<Value, string>();
  /** Joined now and then, since text that grows by `+=` keeps every piece until it is read. */
  #pieces: string[] = [];
  #text = '';

  constructor(options: JsonOptions) {
    const { indent, separators } = options;
    this.#options = options;
    this.#unit = typeof indent === 'number' ? ' '.repeat(Math.max(0, indent)) : (indent ?? undefined);
    this.#comma = separators?.[0] ?? (this.#unit === undefined ? ', ' : ',');
    this.#colon = separators?.[1] ?? ': ';
  }

  all(value: Value): string {
    this.#write(value, 0);
    return this.#text + this.#pieces.join('');
  }

  #write(item: Value, depth: number): void {
    if (typeof item === 'string' && PLAIN.test(item)) this.#pieces.push('"', item, '"');
    else if (typeof item === 'object' && (Array.isArray(item) || item instanceof Map)) this.#collection(item, depth);
    else this.#pieces.push(this.#scalar(item));
  }

  #collection(item: Value[] | Dict, depth: number): void {
    if (depth > 2 * DATA_LIMITS.depth) throw tooDeep();
    const isList = Array.isArray(item);
    const level = (this.#levels[depth] ??= this.#levelAt(depth));
    let isEmpty = true;
    const add = (member: Value, name: Value): void => {
      this.#pieces.push(isEmpty ? level.first : level.next, isList ? '' : this.#label(name));
      isEmpty = false;
      this.#write(member, depth + 1);
    };
    this.#pieces.push(isList ? '[' : '{');
    if (isList || !this.#options.sortKeys) item.forEach(add);
    else sorted(item).forEach((entry) => add(entry[1], entry[0]));
    this.#pieces.push(isEmpty ? '' : level.last, isList ? ']' : '}');
    if (this.#pieces.length < PIECES_PER_JOIN) return;
    this.#text += this.#pieces.join('');
    this.#pieces = [];
  }

  #levelAt(depth: number): Level {
    const last = this.#unit === undefined ? '' : `\n${this.#unit.repeat(depth)}`;
    const first = last && last + this.#unit;
    return { first, next: this.#comma + first, last };
  }

  #label(name: Value): string {
    let text = this.#labels.get(name);
    if (text === undefined) {
      const key = this.#scalar(name);
      this.#labels.set(name, (text = (key.startsWith('"') ? key : `"${key}"`) + this.#colon));
    }
    return text;
  }

  #scalar(item: Value): string {
    if (typeof item === 'string') return this.#quote(item);
    if (item === null || typeof item === 'boolean' || Number.isSafeInteger(item)) return JSON.stringify(item);
    if (item instanceof Uint8Array || item instanceof PyObject || Array.isArray(item)) {
      const { fallback } = this.#options;
      return fallback ? this.#quote(fallback(item)) : refuse(`JSON has no form for this ${typeName(item)}`);
    }
    const text = repr(item);
    return NON_FINITE.get(text) ?? text;
  }

  #quote(text: string): string {
    const quoted = JSON.stringify(text);
    if (!this.#options.ensureAscii) return quoted;
    return quoted.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  }
}

function sorted(dict: Dict): [Value, Value][] {
  return (
    sortedEntries(dict) ?? refuse('cannot sort the keys of a dict that mixes kinds of key, such as text and numbers')
  );
}
