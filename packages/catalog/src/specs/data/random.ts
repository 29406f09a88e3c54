import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const light = true;
const seed = p.any('With the same seed the answer is always the same, and is the one that Salt gives.').optional();
const value = p.any('Text or bytes.');
const items = p.list('The items.');

export default defineSpecs('random', {
  hash: { doc: 'Hash a text.', params: { value, algorithm: p.string('Such as `sha256`.').default('sha512') }, light },
  str_encode: {
    doc: 'Encode a text.',
    params: { value, encoder: p.choice(['base64'], 'The encoding.').default('base64') },
    light,
  },
  get_str: {
    doc: 'Make a random text that is fit for a password.',
    params: {
      length: p.int('How many characters.').default(20),
      chars: p.string('Draw from these, and ignore the kinds below.').optional(),
      lowercase: p.bool('Use small letters.').default(true),
      uppercase: p.bool('Use capitals.').default(true),
      digits: p.bool('Use digits.').default(true),
      punctuation: p.bool('Use punctuation.').default(true),
      whitespace: p.bool('Use white space.').default(false),
      printable: p.bool('Use all five kinds, whatever else is given.').default(false),
    },
  },
  shadow_hash: {
    doc: 'Hash a password for /etc/shadow.',
    params: {
      crypt_salt: p.string('The salt; random by default.').optional(),
      password: p.string('The password; random by default.').optional(),
      algorithm: p.string('As for `shadow.gen_password`.').default('sha512'),
    },
  },
  rand_int: {
    doc: 'Draw a whole number.',
    params: { start: p.int('The least.').default(1), end: p.int('The greatest.').default(10), seed },
    light,
  },
  seed: {
    doc: 'Give a number that is always the same for this minion.',
    params: {
      range: p.int('One more than the greatest.').default(10),
      hash: p.any("A seed in place of the minion's id.").optional(),
    },
    light,
  },
  sample: { doc: 'Draw some items of a list.', params: { value: items, size: p.int('How many.'), seed }, light },
  shuffle: { doc: 'Give a list in random order.', params: { value: items, seed }, light },
});
