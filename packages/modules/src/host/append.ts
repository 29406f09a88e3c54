import { closeSync, fstatSync, fsyncSync, ftruncateSync, openSync, writeFileSync } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { explainSystemError } from './system-error.js';

/**
 * Adds to a file in place, so that a program which holds it open, as one does a log, loses nothing.
 * No old byte is touched, and a write that fails is taken back.
 */
export function appendToFile(path: string, bytes: Uint8Array): void {
  const fd = openSync(path, 'a');
  const before = fstatSync(fd);
  try {
    writeFileSync(fd, bytes);
    if (before.blocks > 0) fsyncSync(fd);
  } catch (error) {
    if (fstatSync(fd).size > before.size) ftruncateSync(fd, before.size);
    throw new SaltError('write-failed', `cannot write ${path}: ${explainSystemError(error)}`);
  } finally {
    closeSync(fd);
  }
}
