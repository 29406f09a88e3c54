import { SaltError } from '@salt-ts/core/internal';
import { toBytes, toText } from './text.js';

export interface Codec {
  decode(bytes: Buffer): string;
  encode(text: string, errors?: 'strict' | 'ignore' | 'replace'): Buffer;
}

/** The character set that Python knows by this name. Without one, UTF-8 that keeps stray bytes. */
export async function codecNamed(name: string | null): Promise<Codec> {
  if (name === null || /^utf[-_]?8$/i.test(name)) return { decode: toText, encode: toBytes };
  const { default: iconv } = await import('iconv-lite');
  const signed = /^utf[-_]?8[-_]sig$/i.test(name);
  const charset: string = signed ? 'utf8' : name;
  if (!iconv.encodingExists(charset)) throw new SaltError('unknown-encoding', `there is no encoding "${name}"`);
  const survives = (text: string): boolean => iconv.decode(iconv.encode(text, charset), charset) === text;
  return {
    decode: (bytes) => iconv.decode(bytes, charset),
    encode(text, errors = 'strict') {
      if (errors === 'strict' && !survives(text)) {
        throw new SaltError('bad-encoding', `the text has characters that ${name} lacks`, {
          help: 'choose another encoding, or set encoding_errors',
        });
      }
      const kept =
        errors === 'strict'
          ? text
          : text.replace(/[^\0-\x7f]/gu, (char) => (survives(char) ? char : errors === 'replace' ? '?' : ''));
      return iconv.encode(kept, charset, signed ? { addBOM: true } : {});
    },
  };
}
