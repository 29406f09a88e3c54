export const MAX_DEPTH = 200;
/** A value takes one byte to send and up to two hundred to hold. */
export const MAX_VALUES = 8_000_000;

export type Kind = 'fixed' | 'text' | 'bin' | 'ext' | 'array' | 'map';

/** What a msgpack value's first bytes say of it. */
export interface Header {
  readonly kind: Kind;
  /** Where the content starts. An extension's content starts with its code. */
  readonly start: number;
  /** The content's bytes, or the values that follow an array or a map. */
  readonly length: number;
}

/** For each type byte from 0xc0: its kind, the size of its length field, and how many further bytes it always has. */
// prettier-ignore
const LAYOUTS: readonly (readonly [kind: Kind, lengthField: number, fixed: number] | undefined)[] = [
  ['fixed', 0, 0], undefined, ['fixed', 0, 0], ['fixed', 0, 0],                // nil, unused, false, true
  ['bin', 1, 0], ['bin', 2, 0], ['bin', 4, 0],
  ['ext', 1, 1], ['ext', 2, 1], ['ext', 4, 1],
  ['fixed', 0, 4], ['fixed', 0, 8],                                            // float
  ['fixed', 0, 1], ['fixed', 0, 2], ['fixed', 0, 4], ['fixed', 0, 8],          // uint
  ['fixed', 0, 1], ['fixed', 0, 2], ['fixed', 0, 4], ['fixed', 0, 8],          // int
  ['ext', 0, 2], ['ext', 0, 3], ['ext', 0, 5], ['ext', 0, 9], ['ext', 0, 17],
  ['text', 1, 0], ['text', 2, 0], ['text', 4, 0],
  ['array', 2, 0], ['array', 4, 0],
  ['map', 2, 0], ['map', 4, 0],
];

/** Undefined when the bytes end before the header does. */
export function headerAt(bytes: Buffer, at: number): Header | undefined {
  const type = bytes[at];
  const start = at + 1;
  if (type === undefined) return undefined;
  if (type < 0x80 || type >= 0xe0) return { kind: 'fixed', start, length: 0 };
  if (type < 0x90) return { kind: 'map', start, length: 2 * (type & 0x0f) };
  if (type < 0xa0) return { kind: 'array', start, length: type & 0x0f };
  if (type < 0xc0) return { kind: 'text', start, length: type & 0x1f };
  const layout = LAYOUTS[type - 0xc0];
  if (!layout) throw new Error(`type 0x${type.toString(16)} is not msgpack`);
  const [kind, field, fixed] = layout;
  if (start + field > bytes.length) return undefined;
  const stated = field === 0 ? 0 : bytes.readUIntBE(start, field);
  return { kind, start: start + field, length: kind === 'map' ? 2 * stated : stated + fixed };
}
