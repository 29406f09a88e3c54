import { isFloat, numeric, PyRandom, SaltError, type Value } from '@salt-ts/core/internal';
import { randomBytes, randomInt } from 'node:crypto';
import { callFunction, implementFunctions } from '../functions.js';
import specs from '../specs/data/random.js';
import { bytesOf, hexDigest } from './digest.js';

const ALPHABETS = {
  lowercase: 'abcdefghijklmnopqrstuvwxyz',
  uppercase: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  digits: '0123456789',
  punctuation: '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~',
  whitespace: ' \t\n\r\v\f',
};

export default implementFunctions(specs, {
  hash: (_, { value, algorithm }) => hexDigest(value, algorithm),
  str_encode: (_, { value, encoder }) => bytesOf(value).toString(encoder),
  get_str(_, args) {
    const kinds = (Object.keys(ALPHABETS) as (keyof typeof ALPHABETS)[]).filter((kind) => args.printable || args[kind]);
    const alphabet = Array.from((!args.printable && args.chars) || kinds.map((kind) => ALPHABETS[kind]).join(''));
    if (alphabet.length === 0) throw new SaltError('invalid-argument', 'random.get_str has no characters to draw from');
    return Array.from({ length: args.length }, () => alphabet[randomInt(alphabet.length)]).join('');
  },
  shadow_hash: (context, { crypt_salt = null, password = randomBytes(24).toString('base64'), algorithm }) =>
    callFunction(context, 'shadow.gen_password', [password, crypt_salt, algorithm]),
  rand_int: (_, { start, end, seed }) => start + draw(end - start + 1, seed),
  seed: async ({ grains }, { range, hash }) => draw(range, hash ?? (await grains()).get('id')),
  sample: (_, { value, size, seed }) => sample(value, size, seed),
  shuffle: (_, { value, seed }) => sample(value, value.length, seed),
});

function generator(seed: Value | undefined): PyRandom {
  if (seed === undefined) return new PyRandom(BigInt(`0x${randomBytes(32).toString('hex')}`));
  const number = numeric(seed);
  if (number !== undefined && !isFloat(seed)) return new PyRandom(BigInt(number));
  // Python seeds with a text's bytes followed by their SHA-512.
  return new PyRandom(BigInt(`0x${bytesOf(seed).toString('hex')}${hexDigest(seed, 'sha512')}`));
}

function draw(count: number, seed: Value | undefined): number {
  if (count < 1 || !Number.isSafeInteger(count)) {
    throw new SaltError('invalid-argument', `the range to draw from must hold from 1 to 2^53 numbers, not ${count}`);
  }
  return generator(seed).below(count);
}

function sample(items: Value[], size: number, seed: Value | undefined): Value[] {
  if (size < 0 || size > items.length)
    throw new SaltError('invalid-argument', `cannot draw ${size} of ${items.length} items`);
  return generator(seed === undefined ? undefined : hexDigest(seed, 'sha512')).sample(items, size);
}
