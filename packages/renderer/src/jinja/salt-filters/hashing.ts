import { isUtf8 } from 'node:buffer';
import { createHash, createHmac, getHashes, randomBytes, timingSafeEqual } from 'node:crypto';
import { PyRandom, str, type Value } from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { toInteger, toText, valueError } from '../python/arguments.js';
import { type Filter, filter, type FilterTable } from '../signature.js';
import { toBytes } from './bytes.js';

/** The namespace in which Salt makes its name-based UUIDs. */
const UUID_NAMESPACE = '91633ebf1c865e33935a28061f4b480e';
const LONGEST_RANDOM_TEXT = 1 << 20;

function digest(algorithm: string): Filter {
  return filter(['instr'], ([text]) => createHash(algorithm).update(toBytes(text)).digest('hex'));
}

function sign(text: Value, secret: Value): Buffer {
  return createHmac('sha256', toBytes(secret)).update(toBytes(text)).digest();
}

function nameBasedUuid(name: Value): string {
  const bytes = createHash('sha1').update(UUID_NAMESPACE, 'hex').update(toBytes(name)).digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function decodeBase64(value: Value): Value {
  const digits = Buffer.from(toBytes(value))
    .toString('latin1')
    .replace(/[^A-Za-z\d+/=]/g, '');
  const [, body = '', padding = ''] = /^([^=]*)(=*)/.exec(digits) ?? [];
  const missing = -body.length & 3;
  if (missing === 3 || padding.length < missing)
    throw valueError('this is not base64: it is cut short or lacks its "=" padding');
  const bytes = Buffer.from(body, 'base64');
  return isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes);
}

const randomHash = filter(['size?', 'hash_type?'], ([size = 9_999_999_999, type]) => {
  const algorithm = toText(type || 'md5').replace('_', '-');
  if (!getHashes().includes(algorithm)) throw valueError(`there is no hash named "${algorithm}"`);
  if (toInteger(size) < 0) throw valueError('the size cannot be negative');
  const number = BigInt(`0x${randomBytes(64).toString('hex')}`) % (BigInt(toInteger(size)) + 1n);
  return createHash(algorithm).update(String(number)).digest('hex');
});

/** A seed gives the same choice as in Salt, which seeds Python's generator with the seed's SHA-512 as text. */
function sample(items: readonly Value[], size: number, seed: Value): Value[] {
  if (size < 0 || size > items.length) throw valueError(`cannot choose ${size} of ${items.length} items`);
  const text = Buffer.from(
    createHash('sha512')
      .update(seed === null ? randomBytes(32) : toBytes(seed))
      .digest('hex'),
  );
  const key = text.toString('hex') + createHash('sha512').update(text).digest('hex');
  return new PyRandom(BigInt(`0x${key}`)).sample(items, size);
}

export default {
  random_sample: filter(['value', 'size', 'seed?'], ([value, size, seed = null]) =>
    sample(iterate(value), toInteger(size), seed),
  ),
  random_shuffle: filter(['value', 'seed?'], ([value, seed = null]) => {
    const items = iterate(value);
    return sample(items, items.length, seed);
  }),
  md5: digest('md5'),
  sha1: digest('sha1'),
  sha256: digest('sha256'),
  sha512: digest('sha512'),
  base64_encode: filter(['instr'], ([text]) => Buffer.from(toBytes(text)).toString('base64')),
  base64_decode: filter(['instr'], ([text]) => decodeBase64(text)),
  hmac: filter(['string', 'shared_secret', 'challenge_hmac'], ([text, secret, challenge]) => {
    const [wanted, given] = [toBytes(sign(text, secret).toString('base64')), toBytes(challenge)];
    return wanted.length === given.length && timingSafeEqual(wanted, given);
  }),
  hmac_compute: filter(['string', 'shared_secret'], ([text, secret]) => sign(text, secret).toString('hex')),
  uuid: filter(['val'], ([name]) => nameBasedUuid(name)),
  random_hash: randomHash,
  rand_str: randomHash,
  random_str: filter(['size?'], ([size = 32]) => {
    const length = toInteger(size);
    if (length < 0 || length > LONGEST_RANDOM_TEXT)
      throw valueError(`the size must be from 0 to ${LONGEST_RANDOM_TEXT}`);
    return randomBytes(length).toString('base64').slice(0, length);
  }),
  gen_mac: filter(
    ['prefix?'],
    ([prefix = 'AC:DE:48']) => str(prefix) + randomBytes(3).toString('hex').toUpperCase().replace(/../g, ':$&'),
  ),
} satisfies FilterTable;
