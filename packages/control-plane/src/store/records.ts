import type { Data } from '@salt-ts/core/internal';
import { asBuffer, decode, encode, s, type Schema } from '@salt-ts/transport/internal';

const { optional, oneOrMany, text } = s;

export const LOAD = s.record({
  jid: s.jid,
  fun: oneOrMany(text),
  arg: s.list(s.any),
  tgt: oneOrMany(text),
  tgt_type: text,
  user: text,
  ret: text,
  metadata: optional(s.any),
});
export const RESULT = s.record({ return: s.any, retcode: s.int, success: s.flag, out: optional(text) });
export const MINE_ENTRY = s.record({
  name: text,
  value: s.any,
  allow_tgt: optional(oneOrMany(text)),
  allow_tgt_type: optional(text),
});

export type Blob = ArrayBuffer | Uint8Array;

export const pack = (data: object): Buffer => asBuffer(encode(data as Data));
export const unpack = <T>(schema: Schema<T>, blob: Blob): T => schema(decode(new Uint8Array(blob)), 'a stored record');
export const unpackIfAny = <T>(schema: Schema<T>, blob: Blob | null | undefined): T | undefined =>
  blob ? unpack(schema, blob) : undefined;
