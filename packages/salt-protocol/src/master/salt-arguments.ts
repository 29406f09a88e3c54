import type { Value } from '@salt-ts/core/internal';
import { asBuffer, type JobOrder } from '@salt-ts/transport/internal';

/** A job's arguments, less what our tools add for our own minions. */
export function saltArguments({ fun, arg }: JobOrder): Value[] {
  const [dest = null, piece = null, ...rest] = arg;
  const keywords = rest.at(-1);
  if (fun !== 'cp.recv_chunked' || !(keywords instanceof Map && keywords.has('last'))) return arg;
  // Salt writes each piece of `salt-cp` in place, and takes it only as base64.
  return [dest, piece instanceof Uint8Array ? asBuffer(piece).toString('base64') : piece, ...rest.slice(0, -1)];
}
