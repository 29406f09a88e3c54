import { escapeCodePoint, type Value } from '@salt-ts/core/internal';
import { methodOf, type Native, tableOf } from '../signature.js';
import { toNumber, toText, valueError } from './arguments.js';
import { bitLength } from './arithmetic.js';

const bytesMethod = methodOf<Uint8Array>();

export const INT_METHODS = tableOf<Native<number | bigint>>({
  bit_length: methodOf<number | bigint>()([], (_, value) => bitLength(BigInt(value))),
});

export const FLOAT_METHODS = tableOf<Native<Value>>({
  is_integer: methodOf<Value>()([], (_, value) => Number.isInteger(toNumber(value))),
});

export const BYTES_METHODS = tableOf<Native<Uint8Array>>({
  hex: bytesMethod([], (_, bytes) => Buffer.from(bytes).toString('hex')),
  decode: bytesMethod(['encoding?', 'errors?'], ([encoding = 'utf-8', errors = 'strict'], bytes) => {
    const codec = codecFor(encoding);
    const text =
      codec === 'ascii'
        ? Buffer.from(bytes)
            .toString('latin1')
            .replace(/[^\0-\x7f]/g, '\ufffd')
        : Buffer.from(bytes).toString(codec);
    if (errors === 'replace' || Buffer.from(text, codec).equals(bytes)) return text;
    if (errors === 'ignore') return text.replaceAll('\ufffd', '');
    throw valueError(`these bytes are not valid ${toText(encoding)}`);
  }),
});

/** `str.encode`. */
export function encodeText(text: string, encoding: Value, errors: Value): Uint8Array {
  const codec = codecFor(encoding);
  const unfit = codec === 'ascii' ? /[^\0-\x7f]/gu : codec === 'latin1' ? /[^\0-\xff]/gu : /(?!)/g;
  const fitted = text.replace(unfit, (char) => {
    const code = char.codePointAt(0) ?? 0;
    if (errors === 'ignore') return '';
    if (errors === 'replace') return '?';
    if (errors === 'backslashreplace') return escapeCodePoint(code);
    if (errors === 'xmlcharrefreplace') return `&#${code};`;
    throw valueError(`"${char}" cannot be written in ${toText(encoding)}`);
  });
  return new Uint8Array(Buffer.from(fitted, codec));
}

function codecFor(encoding: Value): 'utf8' | 'ascii' | 'latin1' | 'utf16le' {
  const name = toText(encoding, 'an encoding').toLowerCase().replace(/[-_ ]/g, '');
  if (name === 'utf8' || name === 'ascii' || name === 'latin1' || name === 'utf16le') return name;
  if (name === 'iso88591') return 'latin1';
  throw valueError(`the encoding "${toText(encoding)}" is not supported`, 'use utf-8, ascii, latin-1 or utf-16-le');
}
