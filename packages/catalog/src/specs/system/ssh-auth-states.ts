import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { authConfig, comment, enc, options, unusedHashType, user } from './ssh.js';

const name = p.string('The key in base64, or a whole line of authorized_keys.');
const details = {
  user,
  enc,
  comment,
  source: p.string('A file of keys to use in place of the name: a path, salt:// or http(s) URL.').optional(),
  options,
  config: authConfig,
  fingerprint_hash_type: unusedHashType,
};

export default defineSpecs('ssh_auth', {
  present: { doc: 'Keep a key authorized for a user.', params: { name, ...details } },
  absent: { doc: "Keep a key out of a user's authorized keys.", params: { name, ...details } },
  manage: {
    doc: 'Keep these keys authorized for a user, and no other.',
    params: { name: p.string('Any name.'), ssh_keys: p.strings('Keys in base64, or whole lines.'), ...details },
  },
});
