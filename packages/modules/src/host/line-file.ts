import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { toBytes, toText } from '../file/text.js';
import { writeFileAtomically, type WriteOptions } from './atomic-write.js';
import { explainSystemError } from './system-error.js';

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** The lines of a configuration file. A missing file has none. Bytes that are not UTF-8 survive `writeLines`. */
export function readLines(path: string): string[] {
  try {
    return splitLines(toText(readFileSync(path)));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw new SaltError('read-failed', `cannot read ${path}: ${explainSystemError(error)}`);
  }
}

/** Replaces a configuration file, making its folder if need be. */
export async function writeLines(path: string, lines: readonly string[], options?: WriteOptions): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  await writeFileAtomically(path, toBytes(lines.map((line) => `${line}\n`).join('')), options);
}
