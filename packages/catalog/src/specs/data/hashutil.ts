import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const light = true;
const params = { instr: p.any('Text or bytes.') };
const signed = { string: p.any('The message.'), shared_secret: p.any('The key.') };

export default defineSpecs('hashutil', {
  digest: {
    doc: 'Hash a text.',
    params: { ...params, checksum: p.choice(['md5', 'sha256', 'sha512'], 'The algorithm.').default('md5') },
    light,
  },
  md5_digest: { doc: 'Hash a text with MD5.', params, light },
  sha256_digest: { doc: 'Hash a text with SHA-256.', params, light },
  sha512_digest: { doc: 'Hash a text with SHA-512.', params, light },
  base64_b64encode: { doc: 'Encode as base64, on one line.', params, light },
  base64_encodestring: { doc: 'Encode as base64, in lines of 76 characters.', params, light },
  base64_b64decode: { doc: 'Decode base64, to text if it is UTF-8 and otherwise to bytes.', params, light },
  base64_decodestring: { doc: 'The same as `hashutil.base64_b64decode`.', params, light },
  hmac_compute: { doc: 'Give the HMAC-SHA256 of a message, in hexadecimal.', params: signed, light },
  hmac_signature: {
    doc: 'Check the HMAC-SHA256 of a message.',
    params: { ...signed, challenge_hmac: p.string('The signature, in base64.') },
    light,
  },
  github_signature: {
    doc: "Check the signature of a GitHub webhook's body.",
    params: { ...signed, challenge_hmac: p.string('Such as `sha256=` and hexadecimal digits.') },
    light,
  },
});
