import { isUtf8 } from 'node:buffer';
import { type Dict, float, int, messageOf, SaltError, type Value } from '@salt-ts/core/internal';
import { asBuffer, headerAt, MAX_DEPTH, MAX_VALUES } from '@salt-ts/transport/internal';

const Extension = { datetime: 78, constant: 79 } as const;

/**
 * Reads Salt's msgpack, which does not tell text from bytes: what is valid UTF-8 comes back as text, so read a field
 * that is meant as bytes with `bytesOf`. Bytes in the result share memory with `bytes`. Throws `bad-message`.
 */
export function unpack(bytes: Uint8Array, maxValues: number = MAX_VALUES): Value {
  try {
    const reader = new Reader(asBuffer(bytes), maxValues);
    const value = reader.read(1);
    if (reader.at !== bytes.length) throw new Error('more follows its end');
    return value;
  } catch (error) {
    throw new SaltError('bad-message', `the data cannot be decoded: ${messageOf(error)}`);
  }
}

/** The bytes that were sent, whether or not they happened to be text. It can serve as a field's schema. */
export function bytesOf(value: Value | undefined, place: string): Buffer {
  if (typeof value === 'string') return Buffer.from(value);
  if (value instanceof Uint8Array) return asBuffer(value);
  throw new SaltError('bad-message', `${place} must be bytes`);
}

class Reader {
  at = 0;
  readonly #bytes: Buffer;
  #valuesLeft: number;

  constructor(bytes: Buffer, maxValues: number) {
    this.#bytes = bytes;
    this.#valuesLeft = maxValues;
  }

  read(depth: number): Value {
    const header = headerAt(this.#bytes, this.at);
    // Each value takes a byte at least, so this also bounds what an array may claim.
    if (!header || header.start + header.length > this.#bytes.length) throw new Error('it ends too soon');
    if (--this.#valuesLeft < 0) throw new Error('it holds too many values');
    if (depth > MAX_DEPTH) throw new Error(`it nests deeper than ${MAX_DEPTH} levels`);
    const { kind, start, length } = header;
    this.at = start;
    if (kind === 'array') return this.#readList(length, depth + 1);
    if (kind === 'map') return this.#readDict(length / 2, depth + 1);
    if (kind === 'ext') return this.#readExtension(start + length, depth + 1);
    this.at += length;
    if (kind === 'fixed') return fixedValue(this.#bytes, start, length);
    const content = this.#bytes.subarray(start, this.at);
    return isUtf8(content) ? content.toString() : content;
  }

  #readList(length: number, depth: number): Value[] {
    const list: Value[] = [];
    while (list.length < length) list.push(this.read(depth));
    return list;
  }

  #readDict(size: number, depth: number): Dict {
    const dict: Dict = new Map();
    for (let left = size; left > 0; left--) dict.set(this.read(depth), this.read(depth));
    return dict;
  }

  #readExtension(end: number, depth: number): Value {
    const code = this.#bytes[this.at++];
    if (code === Extension.constant) {
      const nameAndValue = this.read(depth);
      if (!Array.isArray(nameAndValue) || this.at !== end) throw new Error('a constant is malformed');
      return nameAndValue[1] ?? null;
    }
    const content = this.#bytes.subarray(this.at, (this.at = end));
    return code === Extension.datetime ? datetimeText(content.toString()) : content;
  }
}

/** A date travels on as Python's `str()` of it, as it does in our own protocol. */
function datetimeText(compact: string): string {
  return compact.replace(/^(\d{4})(\d\d)(\d\d)T/, '$1-$2-$3 ').replace(/\.0{6}$/, '');
}

function fixedValue(bytes: Buffer, start: number, length: number): Value {
  const type = bytes.readUInt8(start - 1);
  if (type < 0x80 || type >= 0xe0) return bytes.readInt8(start - 1);
  if (length === 0) return type === 0xc0 ? null : type === 0xc3;
  if (type === 0xca) return float(bytes.readFloatBE(start));
  if (type === 0xcb) return float(bytes.readDoubleBE(start));
  if (type === 0xcf) return int(bytes.readBigUInt64BE(start));
  if (type === 0xd3) return int(bytes.readBigInt64BE(start));
  return type < 0xd0 ? bytes.readUIntBE(start, length) : bytes.readIntBE(start, length);
}
