import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { type Dict, errorCode, isDict, str } from '@salt-ts/core/internal';
import { dumpJson, loadJson } from '@salt-ts/renderer/internal';
import { writeFileAtomically } from '../host/atomic-write.js';

export function cachePath({ opts }: Context, ...names: string[]): string {
  return join(str(opts.get('cachedir') ?? ''), ...names);
}

/** A dict kept in a private file. An empty one has no file. */
export function readKept(file: string): Dict {
  try {
    const kept = loadJson({ file, text: readFileSync(file, 'utf8') });
    return isDict(kept) ? kept : new Map();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return new Map();
    throw error;
  }
}

export async function keep(file: string, data: Dict): Promise<void> {
  if (data.size === 0) return rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  await writeFileAtomically(file, dumpJson(data), { mode: 0o600 });
}
