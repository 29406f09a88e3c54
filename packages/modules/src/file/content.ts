import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { fileChunks } from '../host/atomic-write.js';
import { looksLikeText, textDiff, toText } from './text.js';

/** What a file is to hold: bytes, or whatever another file holds. */
export type Content = Buffer | { readonly file: string };

const READ_WHOLE = 1 << 20;
const LARGEST_DIFF = 32 << 20;

function sizeOf(content: Content): number {
  return 'file' in content ? statSync(content.file).size : content.length;
}

function bytesOf(content: Content): Buffer {
  return 'file' in content ? readFileSync(content.file) : content;
}

/** Whether the file at `path`, of `size` bytes, holds `content`. Nothing is hashed. */
export function holds(path: string, size: number, content: Content): boolean {
  const wanted = sizeOf(content);
  // Files in /proc and /sys misstate their size as nothing or as one page.
  if (size !== wanted && size !== 0 && size !== 4096 && wanted !== 0) return false;
  if (!('file' in content) || wanted <= READ_WHOLE) return startOf(path, wanted + 1, size).equals(bytesOf(content));
  if (size !== wanted) return false;
  const theirs = fileChunks(content.file);
  try {
    for (const chunk of fileChunks(path)) {
      const other = theirs.next();
      if (other.done || !chunk.equals(other.value)) return false;
    }
    return true;
  } finally {
    theirs.return(undefined);
  }
}

/** The first `most` bytes of a file. A read that ends just at its stated `size` spares one more to find the end. */
function startOf(path: string, most: number, size?: number): Buffer {
  const fd = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(most);
    for (let length = 0; ;) {
      const read = readSync(fd, bytes, length, most - length, null);
      length += read;
      if (read === 0 || length === most || length === size) return bytes.subarray(0, length);
    }
  } finally {
    closeSync(fd);
  }
}

function isText(content: Content): boolean {
  return looksLikeText('file' in content ? startOf(content.file, 1024) : content);
}

/** A change of content as Salt reports it: a diff, or a phrase when either side is binary. */
export function describeChange(before: Content, after: Content, labels?: string[]): string {
  const [wasText, willBeText] = [isText(before), isText(after)];
  if (!wasText) return willBeText ? 'Replace binary file with text file' : 'Replace binary file';
  if (!willBeText) return 'Replace text file with binary file';
  if (Math.max(sizeOf(before), sizeOf(after)) > LARGEST_DIFF) return 'Replace large text file';
  return textDiff(toText(bytesOf(before)), toText(bytesOf(after)), labels);
}

export async function digestOf(content: Content, algorithm: string): Promise<string> {
  const { createHash, getHashes } = await import('node:crypto');
  const name = algorithm
    .toLowerCase()
    .replace('_', '-')
    .replace(/^blake2b$/, '$&512')
    .replace(/^blake2s$/, '$&256');
  if (!getHashes().includes(name)) throw new SaltError('unknown-hash', `there is no hash "${algorithm}"`);
  const hash = createHash(name);
  for (const chunk of 'file' in content ? fileChunks(content.file) : [content]) hash.update(chunk);
  return hash.digest('hex');
}
