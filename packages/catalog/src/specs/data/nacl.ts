import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const sk_file = p.string('The file of the secret key.').optional();
const pk_file = p.string('The file of the public key.').optional();
const keys = {
  sk: p.string('The secret key, in base64.').optional(),
  sk_file,
  pk: p.string('The public key, in base64.').optional(),
  pk_file,
};
const boxed = {
  box_type: p.choice(['sealedbox', 'secretbox'], 'The kind of box. The default is sealedbox.').optional(),
  ...keys,
};
const plain = p.any('The text to encrypt.');
const encrypted = p.string('The ciphertext, in base64.');
const files = {
  name: p.string('The file to read.'),
  out: p.string('A new file for the result, which is otherwise returned.').optional(),
};

export default defineSpecs('nacl', {
  keygen: {
    doc: 'Make a key pair. With `sk_file` it is saved, and no file is overwritten.',
    params: { sk_file, pk_file },
  },
  enc: { doc: 'Encrypt a text.', params: { data: plain, ...boxed } },
  dec: { doc: 'Decrypt a text.', params: { data: encrypted, ...boxed } },
  enc_file: { doc: 'Encrypt a file.', params: { ...files, ...boxed } },
  dec_file: { doc: 'Decrypt a file.', params: { ...files, ...boxed } },
  sealedbox_encrypt: { doc: 'Encrypt with the public key.', params: { data: plain, ...keys } },
  sealedbox_decrypt: { doc: 'Decrypt a sealed box with the secret key.', params: { data: encrypted, ...keys } },
  secretbox_encrypt: { doc: 'Encrypt with the secret key.', params: { data: plain, ...keys } },
  secretbox_decrypt: { doc: 'Decrypt a secret box with the secret key.', params: { data: encrypted, ...keys } },
});
