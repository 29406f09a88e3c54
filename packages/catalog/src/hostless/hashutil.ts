import { SaltError, type Value } from '@salt-ts/core/internal';
import { isUtf8 } from 'node:buffer';
import { createHmac, timingSafeEqual } from 'node:crypto';
import { implementFunctions } from '../functions.js';
import type { Args } from '../params.js';
import specs from '../specs/data/hashutil.js';
import { algorithmNamed, bytesOf, hexDigest } from './digest.js';

export default implementFunctions(specs, {
  digest: (_, { instr, checksum }) => hexDigest(instr, checksum),
  md5_digest: (_, { instr }) => hexDigest(instr, 'md5'),
  sha256_digest: (_, { instr }) => hexDigest(instr, 'sha256'),
  sha512_digest: (_, { instr }) => hexDigest(instr, 'sha512'),
  base64_b64encode: (_, { instr }) => bytesOf(instr).toString('base64'),
  base64_encodestring: (_, { instr }) =>
    bytesOf(instr)
      .toString('base64')
      .replace(/.{1,76}/g, '$&\n'),
  base64_b64decode: (_, { instr }) => decodeBase64(instr),
  base64_decodestring: (_, { instr }) => decodeBase64(instr),
  hmac_compute: (_, args) => sign('sha256', args).toString('hex'),
  hmac_signature: (_, args) => isSame(sign('sha256', args).toString('base64'), args.challenge_hmac),
  github_signature(_, args) {
    const [algorithm = '', signature = ''] = args.challenge_hmac.split('=');
    return isSame(sign(algorithm, args).toString('hex'), signature);
  },
});

function decodeBase64(encoded: Value): Value {
  const text = bytesOf(encoded)
    .toString()
    .replace(/[^A-Za-z\d+/=]/g, '');
  const digits = text.replaceAll('=', '').length;
  // Node would decode what there is of a text that was cut short.
  if (digits % 4 === 1 || text.length < Math.ceil(digits / 4) * 4) {
    throw new SaltError('invalid-argument', 'this base64 is cut short, or lacks its padding');
  }
  const bytes = Buffer.from(text, 'base64');
  return isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes);
}

function sign(algorithm: string, { string, shared_secret }: Args<typeof specs.hmac_compute.params>): Buffer {
  return createHmac(algorithmNamed(algorithm), bytesOf(shared_secret)).update(bytesOf(string)).digest();
}

function isSame(expected: string, given: string): boolean {
  const [a, b] = [Buffer.from(expected), Buffer.from(given)];
  return a.length === b.length && timingSafeEqual(a, b);
}
