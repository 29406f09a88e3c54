import { appendFileSync, chmodSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Args, Context, cpTransferSpecs } from '@salt-ts/catalog/internal';
import { type Dict, SaltError, str } from '@salt-ts/core/internal';
import { writeFileAtomically } from '../host/atomic-write.js';
import { isDirectory } from '../file/paths.js';
import { makeDirectories } from '../file/tree.js';

type Specs = typeof cpTransferSpecs;

export async function receive({ files, dest }: Args<Specs['recv']['params']>): Promise<Dict> {
  if (!isDirectory(dest) && (files.size > 1 || dest.endsWith('/') || !isDirectory(dirname(dest)))) {
    throw new SaltError(
      'no-folder',
      `there is no folder to put ${files.size > 1 ? 'these files' : 'this file'} in at ${dest}`,
    );
  }
  const written: Dict = new Map();
  for (const [source, content] of files) {
    const path = isDirectory(dest) ? join(dest, basename(str(source))) : dest;
    await writeFileAtomically(path, content instanceof Uint8Array ? content : str(content));
    written.set(path, true);
  }
  return written;
}

export async function receivePiece(context: Context, args: Args<Specs['recv_chunked']['params']>): Promise<boolean> {
  const { dest, chunk, append, compressed, mode, last } = args;
  makeDirectories(chunk === null ? dest : dirname(dest));
  if (chunk === null) return true;
  const sent = chunk instanceof Uint8Array ? chunk : Buffer.from(str(chunk), 'base64');
  const piece = compressed ? gunzipSync(sent) : sent;
  if (last === undefined) {
    (append ? appendFileSync : writeFileSync)(dest, piece);
    if (mode !== undefined) chmodSync(dest, mode & 0o7777);
    return true;
  }
  const staged = join(
    str(context.opts.get('cachedir') ?? ''),
    'incoming',
    createHash('sha256').update(dest).digest('hex'),
  );
  mkdirSync(dirname(staged), { recursive: true, mode: 0o700 });
  if (append && !statSync(staged, { throwIfNoEntry: false }))
    throw new SaltError('no-start', `the start of ${dest} never came`);
  (append ? appendFileSync : writeFileSync)(staged, piece, { mode: 0o600 });
  if (last) {
    await writeFileAtomically(dest, { file: staged }, { mode: mode && mode & 0o7777 }).finally(() => rmSync(staged));
  }
  return true;
}
