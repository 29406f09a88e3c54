import type { LocalBody } from '@salt-ts/client/internal';
import { type Dict, isDict, str, type Value } from '@salt-ts/core/internal';
import { parseArgument } from '@salt-ts/renderer/internal';
import { s, type Schema } from '@salt-ts/transport/internal';
import type { Body } from './content.js';
import { HttpError } from './errors.js';

/** A request's commands. One dict stands for a list of one. */
export function chunksOf({ data }: Body): Dict[] {
  const chunks = Array.isArray(data) ? data : [data];
  if (!chunks.every(isDict)) throw new HttpError(400, 'the body must be a mapping, or a list of them');
  return chunks;
}

/** A form has only text, so a number or flag may come as that. */
export const orText =
  <T>(schema: Schema<T>): Schema<T | undefined> =>
  (value, place) =>
    s.optional(schema)(typeof value === 'string' ? (value === '' ? null : parseArgument(value)) : value, place);

/** YAML and JSON make a number of a password that is all digits. */
const word: Schema<string | undefined> = (value, place) =>
  s.optional(s.text)(typeof value === 'number' ? str(value) : value, place);

const CREDENTIALS = s.record({ eauth: word, username: word, password: word, token_expire: orText(s.number) });

export function credentialsIn(chunk: Dict | undefined): LocalBody<'auth.login'> {
  const credentials = CREDENTIALS(chunk ?? new Map(), 'the request');
  const { eauth, username, password } = credentials;
  if (!eauth || !username || !password) throw new HttpError(401, 'a login needs username, password and eauth');
  if ([eauth, username, password].some((text) => text.length > 1024))
    throw new HttpError(401, 'the username, password or eauth is too long');
  return credentials;
}

export const listOf = (value: Value | undefined): Value[] => [value ?? []].flat();
