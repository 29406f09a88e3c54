export const MAX_DEPTH = 200;
/** A value takes one byte to send and up to two hundred to hold. */
export const MAX_VALUES = 8_000_000;

/** For each type byte from 0xc0: the size of its length field, and how many further bytes it always has. */
// prettier-ignore
const LAYOUTS: readonly (readonly [lengthField: number, fixed: number] | undefined)[] = [
  [0, 0], undefined, [0, 0], [0, 0],       // nil, unused, false, true
  [1, 0], [2, 0], [4, 0],                  // bin
  [1, 1], [2, 1], [4, 1],                  // ext
  [0, 4], [0, 8],                          // float
  [0, 1], [0, 2], [0, 4], [0, 8],          // uint
  [0, 1], [0, 2], [0, 4], [0, 8],          // int
  [0, 2], [0, 3], [0, 5], [0, 9], [0, 17], // fixext
  [1, 0], [2, 0], [4, 0],                  // str
];

/**
 * Walks msgpack without building it. The decoder allocates an array as soon as it reads its length,
 * so a few bytes could otherwise claim gigabytes.
 */
export function checkStructure(bytes: Buffer): void {
  const awaited: number[] = [];
  let left = 1;
  let values = 0;
  let at = 0;
  while (left > 0) {
    if (at >= bytes.length) throw new Error('it ends too soon');
    if (++values > MAX_VALUES) throw new Error(`it holds more than ${MAX_VALUES} values`);
    const type = bytes[at++] ?? 0;
    left -= 1;
    if (type >> 4 === 0x9 || type === 0xdc || type === 0xdd) {
      const field = type === 0xdc ? 2 : type === 0xdd ? 4 : 0;
      if (awaited.push(left) > MAX_DEPTH) throw new Error(`it nests deeper than ${MAX_DEPTH} levels`);
      left = field === 0 ? type & 0x0f : bytes.readUIntBE(at, field);
      at += field;
    } else at += scalarSize(bytes, type, at);
    while (left === 0 && awaited.length > 0) left = awaited.pop() ?? 0;
  }
  if (at !== bytes.length) throw new Error('its length is wrong');
}

function scalarSize(bytes: Buffer, type: number, at: number): number {
  if (type < 0x80 || type >= 0xe0) return 0;
  if (type >> 5 === 0b101) return type & 0x1f;
  const layout = LAYOUTS[type - 0xc0];
  if (!layout) throw new Error(`type 0x${type.toString(16)} is not allowed`);
  const [lengthField, fixed] = layout;
  return lengthField + fixed + (lengthField === 0 ? 0 : bytes.readUIntBE(at, lengthField));
}
