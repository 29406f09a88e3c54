import { isUtf8 } from 'node:buffer';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { writeFileAtomically, type WriteOptions } from './atomic-write.js';
import { explainSystemError } from './system-error.js';

/** A byte that is not UTF-8 is carried as a lone surrogate, so that lines which are not edited keep their bytes. */
const ESCAPED_BYTES = /([\udc80-\udcff]+)/u;

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** The lines of a configuration file. A missing file has none. */
export function readLines(path: string): string[] {
  try {
    const bytes = readFileSync(path);
    if (isUtf8(bytes)) return splitLines(bytes.toString());
    return splitLines(bytes.toString('latin1')).map((line) => {
      const raw = Buffer.from(line, 'latin1');
      return isUtf8(raw)
        ? raw.toString()
        : line.replace(/[\x80-\xff]/g, (c) => String.fromCharCode(0xdc00 + c.charCodeAt(0)));
    });
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw new SaltError('read-failed', `cannot read ${path}: ${explainSystemError(error)}`);
  }
}

/** Replaces a configuration file, making its folder if need be. */
export async function writeLines(path: string, lines: readonly string[], options?: WriteOptions): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const parts = lines
    .map((line) => `${line}\n`)
    .join('')
    .split(ESCAPED_BYTES);
  const bytes = parts.map((part, index) => Buffer.from(part, index % 2 === 0 ? 'utf8' : 'latin1'));
  await writeFileAtomically(path, Buffer.concat(bytes), options);
}
