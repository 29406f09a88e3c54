import type { Value } from '@salt-ts/core/internal';
import { toText } from '../python/arguments.js';

export function toBytes(value: Value): Uint8Array {
  return value instanceof Uint8Array ? value : new TextEncoder().encode(toText(value));
}
