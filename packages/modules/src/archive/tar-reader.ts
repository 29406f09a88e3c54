import { spawn } from 'node:child_process';
import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { messageOf, SaltError } from '@salt-ts/core/internal';
import { type Extract, extract } from 'tar-stream';
import { findProgram } from '../host/run.js';
import type { Member, OpenMember } from './members.js';

/** How a compressed file starts, with the program that undoes it. */
const SIGNATURES = [
  [/^\x1f\x8b/, 'gzip'],
  [/^BZh\d1AY/, 'bzip2'],
  [/^(\xfd7zXZ|\x5d\0\0)/, 'xz'],
  [/^\x28\xb5\x2f\xfd/, 'zstd'],
  [/^\x04\x22\x4d\x18/, 'lz4'],
  [/^LZIP\x01/, 'lzip'],
] as const;

const KINDS = new Map<unknown, Member['kind']>([
  ['file', 'file'],
  ['contiguous-file', 'file'],
  ['directory', 'directory'],
  ['symlink', 'symlink'],
  ['link', 'hardlink'],
]);

export async function* readTar(file: string): AsyncGenerator<OpenMember> {
  // The option, which the typings omit, admits the oldest tar format.
  const parser = extract({ allowUnknownFormat: true } as Parameters<typeof extract>[0]);
  const feeding = feed(file, parser);
  feeding.catch((error: Error) => parser.destroy(error));
  const damaged = (error: unknown): SaltError =>
    error instanceof SaltError
      ? error
      : new SaltError('bad-archive', `the tar archive is damaged: ${messageOf(error)}`);
  try {
    for await (const entry of parser) {
      const { name, type, mode, linkname, uid, gid, uname, gname, mtime } = entry.header;
      const isSparse = Object.keys(entry.header.pax ?? {}).some((key) => key.startsWith('GNU.sparse'));
      const kind = (isSparse ? undefined : KINDS.get(type)) ?? 'special';
      const owner = { uid, gid, user: uname, group: gname };
      let isRead = false;
      async function* content(): AsyncGenerator<Uint8Array> {
        isRead = true;
        try {
          yield* entry as AsyncIterable<Uint8Array>;
        } catch (error) {
          throw damaged(error);
        }
      }
      yield {
        name: name.replace(/(?<=.)\/+$/, ''),
        kind,
        mode: mode & 0o7777,
        target: linkname ?? undefined,
        owner,
        mtime,
        content,
      };
      if (!isRead) entry.resume();
    }
    await feeding;
  } catch (error) {
    throw damaged(error);
  } finally {
    parser.destroy();
  }
}

/** Writes the decompressed archive to the parser. */
async function feed(file: string, parser: Extract): Promise<void> {
  const fd = openSync(file, 'r');
  const start = Buffer.alloc(8);
  const size = readSync(fd, start, 0, start.length, 0);
  closeSync(fd);
  if (size === 0) throw new SaltError('bad-archive', 'the archive is an empty file');
  const name = SIGNATURES.find(([signature]) => signature.test(start.toString('latin1')))?.[1];
  if (name === undefined) return pipeline(createReadStream(file), parser);
  if (name === 'gzip') return pipeline(createReadStream(file), createGunzip({ chunkSize: 1 << 18 }), parser);
  const program = findProgram(name);
  if (program === undefined)
    throw new SaltError('cannot-run', `the archive is compressed with ${name}, which is not installed`);
  const child = spawn(program, ['-dc'], { stdio: ['pipe', 'pipe', 'ignore'] });
  const exit = new Promise((resolve, reject) => child.once('close', resolve).once('error', reject));
  try {
    const [code] = await Promise.all([
      exit,
      pipeline(createReadStream(file), child.stdin),
      pipeline(child.stdout, parser),
    ]);
    if (code !== 0) throw new Error(`${name} cannot decompress it`);
  } finally {
    child.kill();
  }
}
