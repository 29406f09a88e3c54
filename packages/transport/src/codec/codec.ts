import { Decoder, Encoder, ExtData } from '@msgpack/msgpack';
import {
  type Data,
  type Dict,
  float,
  Float,
  int,
  messageOf,
  PyObject,
  SaltError,
  type Value,
} from '@salt-ts/core/internal';
import { MAX_DEPTH, MAX_VALUES } from './layout.js';
import { checkStructure } from './structure.js';

// msgpack's maps become JavaScript objects, which reorder keys and allow only strings. So a dict travels as an
// array that opens with a marker, and what a bare number or UTF-8 cannot hold travels as an extension.
const Extension = { dict: 0, wholeFloat: 1, bigInt: 2, rawText: 3 } as const;
const DICT_MARKER = new ExtData(Extension.dict, Uint8Array.of(0));
const MAX_INT_DIGITS = 4300;

const extensionCodec = {
  tryToEncode: (item: unknown): ExtData | null => (item instanceof ExtData ? item : null),
  decode(data: Uint8Array, type: number): unknown {
    if (type === Extension.dict) return DICT_MARKER;
    const bytes = asBuffer(data);
    if (type === Extension.wholeFloat) return float(bytes.readDoubleBE());
    if (type === Extension.rawText) return bytes.toString('utf16le');
    if (type === Extension.bigInt && bytes.length <= MAX_INT_DIGITS) return int(BigInt(bytes.toString('latin1')));
    throw new Error(`extension ${type} is unknown or too long`);
  },
};

/** The encoder keeps its buffer from one use to the next, unless a message has made it larger than this. */
const REUSED_BYTES = 2 ** 15;
const newEncoder = (): Encoder => new Encoder({ extensionCodec, maxDepth: MAX_DEPTH + 2 });
let encoder = newEncoder();
/** A decoder holds on to the last bytes that it read, so a large message gets one of its own. */
const newDecoder = (): Decoder => new Decoder({ extensionCodec });
const decoder = newDecoder();

/** The same bytes with `Buffer`'s methods, without a copy. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A tuple comes back as a list, and an object such as a date as its text, as in Salt. */
export function encode(data: Data): Uint8Array {
  const count = { values: 0 };
  const packed = pack(data, 1, count);
  if (count.values > MAX_VALUES)
    throw new SaltError('too-large', `the data holds ${count.values} values, and a message may hold ${MAX_VALUES}`);
  const bytes = encoder.encodeSharedRef(packed);
  if (bytes.length <= REUSED_BYTES) return copyOf(bytes);
  encoder = newEncoder();
  return bytes;
}

/** Small ones come from Node's pool, which is much cheaper than memory of their own. */
function copyOf(bytes: Uint8Array): Uint8Array {
  const copy = Buffer.allocUnsafe(bytes.length);
  copy.set(bytes);
  return copy;
}

/** Bytes in the result share memory with `bytes`. */
export function decode(bytes: Uint8Array): Value {
  try {
    checkStructure(asBuffer(bytes));
    const plainBytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    return unpack((bytes.length <= REUSED_BYTES ? decoder : newDecoder()).decode(plainBytes));
  } catch (error) {
    throw new SaltError('bad-message', `the data cannot be decoded: ${messageOf(error)}`);
  }
}

function pack(data: Data | undefined, depth: number, count: { values: number }): unknown {
  count.values += 1;
  if (typeof data === 'string') return packText(data);
  if (typeof data === 'bigint') return packBigInt(data);
  if (typeof data !== 'object' || data === null || data instanceof Uint8Array) return data ?? null;
  if (data instanceof PyObject) return packText(data.str());
  if (data instanceof Float) {
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleBE(data.value);
    return new ExtData(Extension.wholeFloat, bytes);
  }
  if (depth > MAX_DEPTH)
    throw new SaltError('too-deep', `the data holds itself, or nests deeper than ${MAX_DEPTH} levels`);
  if (Array.isArray(data)) return data.map((item: Data) => pack(item, depth + 1, count));
  const packed: unknown[] = [DICT_MARKER];
  count.values += 1;
  const add = (item: Data | undefined, key: Data): void => {
    if (item !== undefined) packed.push(pack(key, depth + 1, count), pack(item, depth + 1, count));
  };
  if (data instanceof Map) data.forEach(add);
  else for (const key of Object.keys(data)) add((data as Readonly<Record<string, Data | undefined>>)[key], key);
  return packed;
}

function packBigInt(value: bigint): ExtData {
  const digits = value.toString();
  if (digits.length > MAX_INT_DIGITS) throw new SaltError('too-large', `an integer has over ${MAX_INT_DIGITS} digits`);
  return new ExtData(Extension.bigInt, Buffer.from(digits, 'latin1'));
}

/** UTF-8 decoding would drop a leading byte-order mark and replace a lone surrogate. */
function packText(text: string): string | ExtData {
  const isPlain = text.charCodeAt(0) !== 0xfeff && !/\p{Surrogate}/u.test(text);
  return isPlain ? text : new ExtData(Extension.rawText, Buffer.from(text, 'utf16le'));
}

function unpack(item: unknown): Value {
  if (item === DICT_MARKER) throw new Error('a dict marker is out of place');
  if (!Array.isArray(item)) return item as Value;
  if (item[0] !== DICT_MARKER) return item.map(unpack);
  if (item.length % 2 === 0) throw new Error('a key has no value');
  const result: Dict = new Map();
  for (let at = 1; at < item.length; at += 2) result.set(unpack(item[at]), unpack(item[at + 1]));
  return result;
}
