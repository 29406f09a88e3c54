import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const keyring = {
  user: p.string("Whose keyring. `salt` means Salt's own, in `gpgkeys` of the config folder.").optional(),
  gnupghome: p.string("GnuPG's folder. By default, `.gnupg` in the user's home.").optional(),
  keyring: p.string('A file of keys to use in place of the default one.').optional(),
};
const key = {
  keyid: p.string('The short or long id of the key.').optional(),
  fingerprint: p.string('Its fingerprint, in place of `keyid`.').optional(),
};

export default defineSpecs('gpg', {
  list_keys: { doc: 'Describe the public keys.', params: keyring },
  list_secret_keys: { doc: 'Describe the secret keys.', params: keyring },
  get_key: { doc: 'Describe a public key. Gives False if there is none.', params: { ...key, ...keyring } },
  get_secret_key: { doc: 'Describe a secret key. Gives False if there is none.', params: { ...key, ...keyring } },
  import_key: {
    doc: 'Add keys to the keyring.',
    params: {
      text: p.string('The keys, in ASCII armour.').optional(),
      filename: p.string('A file of keys, in place of `text`.').optional(),
      ...keyring,
    },
  },
  trust_key: {
    doc: "Set how far a key's owner is trusted.",
    params: {
      ...key,
      trust_level: p.choice(['expired', 'unknown', 'not_trusted', 'marginally', 'fully', 'ultimately'], 'How far.'),
      ...keyring,
    },
  },
});
