import { headerAt, MAX_DEPTH, MAX_VALUES } from './layout.js';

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
    const header = headerAt(bytes, at);
    if (!header) throw new Error('it ends too soon');
    if (++values > MAX_VALUES) throw new Error(`it holds more than ${MAX_VALUES} values`);
    if (header.kind === 'map') throw new Error(`type 0x${bytes[at]?.toString(16)} is not allowed`);
    left -= 1;
    at = header.start;
    if (header.kind === 'array') {
      if (awaited.push(left) > MAX_DEPTH) throw new Error(`it nests deeper than ${MAX_DEPTH} levels`);
      left = header.length;
    } else at += header.length;
    while (left === 0 && awaited.length > 0) left = awaited.pop() ?? 0;
  }
  if (at !== bytes.length) throw new Error('its length is wrong');
}
