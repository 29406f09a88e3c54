import { randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { type Data, messageOf, SaltError } from '@salt-ts/core/internal';
import { decode, encode, s, syncFolder } from '@salt-ts/transport/internal';
import { type Entry, type Kind, KINDS } from './records.js';

// A gzip file. It holds one line that names the format, then each entry as a length of 4 bytes and a codec value, then
// a length of 0.
const FORMAT_VERSION = 1;
const heading = (version: number): string => `salt-ts backup ${String(version).padStart(4, '0')}\n`;
const FRAME = s.record({ kind: s.oneOf(...(Object.keys(KINDS) as Kind[])), row: s.any });
const CHUNK_BYTES = 2 ** 16;

/** The file appears whole or not at all, and only its owner may read it. */
export async function writeArchive(path: string, entries: AsyncIterable<Entry>): Promise<void> {
  const temporary = join(dirname(path), `.${basename(path)}.${randomBytes(4).toString('hex')}`);
  try {
    const file = createWriteStream(temporary, { flags: 'wx', mode: 0o600, flush: true });
    await pipeline(chunksOf(entries), createGzip({ level: 1 }), file);
    renameSync(temporary, path);
    syncFolder(dirname(path));
  } catch (error) {
    rmSync(temporary, { force: true });
    if (error instanceof SaltError) throw error;
    throw new SaltError('cannot-write', `cannot write the backup ${path}: ${messageOf(error)}`);
  }
}

async function* chunksOf(entries: AsyncIterable<Entry>): AsyncIterable<Buffer> {
  const parts: Uint8Array[] = [Buffer.from(heading(FORMAT_VERSION))];
  let size = 0;
  for await (const entry of entries) {
    const [length, frame] = [Buffer.alloc(4), encode(entry as unknown as Data)];
    length.writeUInt32BE(frame.length);
    parts.push(length, frame);
    if ((size += frame.length) < CHUNK_BYTES) continue;
    yield Buffer.concat(parts.splice(0));
    size = 0;
  }
  yield Buffer.concat([...parts, Buffer.alloc(4)]);
}

/** Damage may show only at the end, so read it through before acting on any of it. */
export async function* readArchive(path: string): AsyncIterable<Entry> {
  const [file, unzipped] = [createReadStream(path), createGunzip()];
  file.on('error', (error) => unzipped.destroy(error)).pipe(unzipped);
  const chunks: AsyncIterator<Buffer> = unzipped[Symbol.asyncIterator]();
  let held: Buffer = Buffer.alloc(0);
  async function take(count: number): Promise<Buffer> {
    const parts = [held];
    for (let size = held.length; size < count;) {
      const next = await chunks.next();
      if (next.done) throw new Error('it ends too soon');
      parts.push(next.value);
      size += next.value.length;
    }
    const all = parts.length > 1 ? Buffer.concat(parts) : held;
    held = all.subarray(count);
    return all.subarray(0, count);
  }

  try {
    const version = /^salt-ts backup (\d+)\n$/.exec((await take(heading(0).length)).toString('latin1'))?.[1];
    if (version === undefined) throw new Error('it is not a backup that salt-ts made');
    if (Number(version) > FORMAT_VERSION)
      throw new Error(`it has format ${Number(version)}, and this release knows ${FORMAT_VERSION}`);
    for (let length; (length = (await take(4)).readUInt32BE()) > 0;) {
      const { kind, row } = FRAME(decode(await take(length)), 'an entry');
      yield { kind, row: KINDS[kind](row, `an entry of ${kind}`) } as Entry;
    }
    // This is where gzip checks its sum.
    if (held.length > 0 || !(await chunks.next()).done) throw new Error('it goes on past its end');
  } catch (error) {
    throw new SaltError('bad-backup', `cannot read the backup ${path}: ${messageOf(error)}`);
  } finally {
    file.destroy();
  }
}
