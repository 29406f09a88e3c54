import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { copyExtendedAttributes } from './extended-attributes.js';
import { explainSystemError } from './system-error.js';

/** What to write. A file or a stream passes through in flat memory. */
export type FileData = string | Uint8Array | { readonly file: string } | AsyncIterable<Uint8Array>;

export interface WriteOptions {
  /** Left out, the old file's; a new file gets what the umask allows. */
  readonly mode?: number | undefined;
  readonly uid?: number | undefined;
  readonly gid?: number | undefined;
  /** Whether a link at `path` is written through, as by default, or replaced. */
  readonly followLinks?: boolean | undefined;
  /** False skips the fsync, for data that can be fetched again. */
  readonly durable?: boolean | undefined;
}

const CHUNK = 1 << 20;
const MAX_LINKS = 40;
const { O_RDONLY, O_WRONLY, O_NOFOLLOW } = fs.constants;
/** Why a file that can be written cannot be replaced: a bind mount, a closed folder, /proc, another's ownership. */
const IRREPLACEABLE = new Set(['EBUSY', 'EXDEV', 'EACCES', 'EPERM', 'EROFS', 'ENOENT']);

/**
 * Replaces a file so that readers, and a crash, see all of the old content or all of the new.
 * Owner, mode, ACL and extended attributes are kept. Only a file that cannot be renamed over is written in place.
 */
export async function writeFileAtomically(path: string, data: FileData, options: WriteOptions = {}): Promise<void> {
  try {
    const target = options.followLinks === false ? path : resolveLinks(path);
    const found = fs.lstatSync(target, { throwIfNoEntry: false });
    const old = found?.isSymbolicLink() ? undefined : found;
    if (old && !old.isFile()) await overwrite(target, chunksOf(data), options);
    else await replace(target, data, old, options);
  } catch (error) {
    if (errorCode(error) === undefined || error instanceof SaltError) throw error;
    throw new SaltError('write-failed', `cannot write ${path}: ${explainSystemError(error)}`);
  }
}

/** Where a write to `path` lands. Unlike `realpath`, the last link may dangle. */
export function resolveLinks(path: string): string {
  let current = path;
  for (let hops = 0; fs.lstatSync(current, { throwIfNoEntry: false })?.isSymbolicLink(); hops++) {
    if (hops === MAX_LINKS) throw new SaltError('link-loop', `${path} is a loop of symbolic links`);
    const link = fs.readlinkSync(current);
    const next = link.startsWith('/') ? link : `${dirname(current)}/${link}`;
    // The kernel takes ".." after following links, which `resolve` alone would not.
    const folder = fs.existsSync(dirname(next)) ? fs.realpathSync.native(dirname(next)) : dirname(next);
    current = resolve(folder, basename(next));
  }
  return current;
}

/** A name for a file under construction, which `*.conf` globs, run-parts and sudoers.d all pass over. */
export function temporaryName(folder: string): string {
  return `${folder}/.salt-ts-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
}

async function replace(
  target: string,
  data: FileData,
  old: fs.Stats | undefined,
  options: WriteOptions,
): Promise<void> {
  const staging = temporaryName(dirname(target));
  // The draft briefly carries the old permissions, so it hides in a private folder when those are to change.
  const hidden = old !== undefined && changesAccess(old, options);
  const draft = hidden ? join(staging, 'draft') : staging;
  let fd: number;
  try {
    if (hidden) fs.mkdirSync(staging, 0o700);
    fd = fs.openSync(draft, 'wx+', 0o600);
  } catch (error) {
    if (hidden && errorCode(error) !== 'EEXIST' && fs.existsSync(staging)) fs.rmdirSync(staging);
    if (old && IRREPLACEABLE.has(errorCode(error) ?? '')) return overwrite(target, chunksOf(data), options);
    throw error;
  }
  try {
    for await (const chunk of chunksOf(data)) fs.writeFileSync(fd, chunk);
    try {
      await dress(fd, target, old, options);
      if (options.durable !== false) fs.fsyncSync(fd);
      fs.renameSync(draft, target);
    } catch (error) {
      if (!old || !IRREPLACEABLE.has(errorCode(error) ?? '')) throw error;
      await overwrite(target, readChunks(fd), options);
    }
  } finally {
    fs.closeSync(fd);
    fs.rmSync(draft, { force: true });
    if (hidden) fs.rmdirSync(staging);
  }
}

function changesAccess(old: fs.Stats, { mode, uid, gid }: WriteOptions): boolean {
  return (
    (mode ?? old.mode & 0o7777) !== (old.mode & 0o7777) || (uid ?? old.uid) !== old.uid || (gid ?? old.gid) !== old.gid
  );
}

/** Gives the draft its final attributes, through the descriptor so that a swapped name cannot redirect them. */
async function dress(fd: number, target: string, old: fs.Stats | undefined, options: WriteOptions): Promise<void> {
  if (old) {
    const original = fs.openSync(target, O_RDONLY | O_NOFOLLOW);
    await copyExtendedAttributes(original, fd).finally(() => fs.closeSync(original));
  }
  setAccess(fd, {
    uid: options.uid ?? old?.uid,
    gid: options.gid ?? old?.gid,
    mode: options.mode ?? (old ? old.mode & 0o7777 : 0o666 & ~process.umask()),
  });
}

function setAccess(fd: number, { mode, uid, gid }: WriteOptions): void {
  const now = fs.fstatSync(fd);
  if ((uid ?? now.uid) !== now.uid || (gid ?? now.gid) !== now.gid) fs.fchownSync(fd, uid ?? -1, gid ?? -1);
  // After the chown, which clears the set-id bits.
  if (mode !== undefined && mode !== (fs.fstatSync(fd).mode & 0o7777)) fs.fchmodSync(fd, mode);
}

async function overwrite(target: string, chunks: Chunks, options: WriteOptions): Promise<void> {
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  const content = Buffer.concat(parts);
  const fd = fs.openSync(target, O_WRONLY | O_NOFOLLOW);
  try {
    setAccess(fd, options);
    const { size, blocks } = fs.fstatSync(fd);
    // Devices, /proc and /sys have no blocks, and take one plain write.
    if (blocks > 0 && content.length > size) reserve(fd, size, content);
    fs.writeFileSync(fd, content);
    if (size > content.length) fs.ftruncateSync(fd, content.length);
    if (blocks > 0) fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** Grows the file before any old byte is touched, so that a full disk leaves it whole. */
function reserve(fd: number, size: number, content: Buffer): void {
  try {
    for (let at = size; at < content.length;) at += fs.writeSync(fd, content, at, content.length - at, at);
  } catch (error) {
    fs.ftruncateSync(fd, size);
    throw error;
  }
}

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

function chunksOf(data: FileData): Chunks {
  if (typeof data === 'string') return [Buffer.from(data)];
  if (data instanceof Uint8Array) return [data];
  return 'file' in data ? fileChunks(data.file) : data;
}

/** A file's content, a piece at a time. */
export function* fileChunks(path: string): Generator<Buffer> {
  const fd = fs.openSync(path, 'r');
  try {
    yield* readChunks(fd);
  } finally {
    fs.closeSync(fd);
  }
}

function* readChunks(fd: number): Generator<Buffer> {
  const length = Math.min(CHUNK, Math.max(4096, fs.fstatSync(fd).size));
  for (let at = 0; ;) {
    const chunk = Buffer.allocUnsafe(length);
    const read = fs.readSync(fd, chunk, 0, length, at);
    if (read === 0) return;
    at += read;
    yield chunk.subarray(0, read);
  }
}
