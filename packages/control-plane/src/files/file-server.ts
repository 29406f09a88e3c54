import { type BigIntStats, readFileSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { FileClient } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { fileBackend, layeredFileClient, MINIONFS } from '@salt-ts/fileserver/internal';
import type { Logger } from '@salt-ts/core/internal';
import { LIMITS, type RequestBody, type RequestReply } from '@salt-ts/transport/internal';
import { HashCache, sha256 } from './hash-cache.js';
import { minionFiles } from './minionfs.js';

/** Files are read synchronously, which is several times faster, so other requests get a turn this often. */
const FILES_PER_TURN = 200;
const AHEAD = { files: 200, fileBytes: 32 * 1024 };

interface Found {
  readonly path: string;
  readonly file: string;
  readonly stats: BigIntStats;
}

/** Answers minions' requests for `salt://` files. Every answer reflects the disk at that moment. */
export class FileServer {
  readonly #config: Config;
  readonly #log: Logger;
  readonly #hashes = new HashCache();

  constructor(config: Config, log: Logger) {
    this.#log = log;
    this.#config = config;
    this.client();
  }

  client(backends: readonly string[] = this.#config.texts('fileserver_backend')): FileClient {
    const layers = backends.map((name) =>
      MINIONFS.has(name) ? minionFiles(this.#config) : fileBackend(name, this.#config.opts, this.#log).client(),
    );
    return layers.length === 1 && layers[0] ? layers[0] : layeredFileClient(layers);
  }

  async manifest({ saltenv, prefix }: RequestBody<'files.manifest'>): Promise<RequestReply<'files.manifest'>> {
    const client = this.client();
    // Asked together, they share one walk.
    const [paths, dirs, emptyDirs, links] = await Promise.all([
      client.listFiles(saltenv, prefix),
      client.listDirs(saltenv, prefix),
      client.listEmptyDirs(saltenv, prefix),
      client.listSymlinks(saltenv, prefix),
    ]);
    const files = await this.#each(saltenv, paths, ({ path, stats }) => ({ path, ...sizeAndMode(stats) }));
    return {
      files: files.filter((file) => file !== undefined),
      dirs,
      emptyDirs,
      links: Array.from(links, ([path, target]) => ({ path, target })),
    };
  }

  hashes({ saltenv, paths }: RequestBody<'files.hashes'>): Promise<RequestReply<'files.hashes'>> {
    return this.#each(saltenv, paths, (found) => this.#describe(found));
  }

  async read({ saltenv, paths, ahead }: RequestBody<'files.read'>): Promise<RequestReply<'files.read'>> {
    let room: number = LIMITS.fileChunkBytes;
    const asked = await this.#each(saltenv, paths, async (found) => {
      if (found.stats.size > room) return this.#describe(found);
      const file = contentOf(found);
      room -= file.size;
      return file;
    });
    // A neighbour that cannot be read must not fail the files that were asked for.
    return ahead ? [...asked, ...(await this.#readAhead(saltenv, ahead, room).catch(() => []))] : asked;
  }

  async range({
    saltenv,
    path,
    offset,
    gzip: level,
  }: RequestBody<'files.range'>): Promise<RequestReply<'files.range'>> {
    const [data] = await this.#each(saltenv, [path], async ({ file }) => {
      const handle = await open(file);
      try {
        const { buffer, bytesRead } = await handle.read({
          buffer: Buffer.allocUnsafe(LIMITS.fileChunkBytes),
          position: offset,
        });
        return buffer.subarray(0, bytesRead);
      } finally {
        await handle.close();
      }
    });
    if (!data || !level) return data;
    return promisify((await import('node:zlib')).gzip)(data, { level: Math.min(level, 9) });
  }

  async #readAhead(
    saltenv: string,
    { folder, after }: { folder: string; after: string },
    room: number,
  ): Promise<RequestReply<'files.read'>> {
    const all = await this.client().listFiles(saltenv, folder);
    const paths = all.filter((path) => path.startsWith(`${folder}/`) && path > after).slice(0, AHEAD.files);
    const files = await this.#each(saltenv, paths, (found) => {
      if (found.stats.size > AHEAD.fileBytes) return undefined;
      room -= Number(found.stats.size);
      return room < 0 ? undefined : { ...contentOf(found), path: found.path };
    });
    return files.filter((file) => file !== undefined);
  }

  async #describe({ file, stats }: Found): Promise<{ sha256: string; size: number; mode: number }> {
    return { ...sizeAndMode(stats), sha256: await this.#hashes.hash(file, stats) };
  }

  async #each<T>(
    saltenv: string,
    paths: readonly string[],
    answer: (found: Found) => T,
  ): Promise<(Awaited<T> | undefined)[]> {
    const client = this.client();
    const answers: (Awaited<T> | undefined)[] = [];
    for (const path of paths) {
      const file = await client.localPath(path, saltenv);
      const stats = file === undefined ? undefined : statSync(file, { bigint: true, throwIfNoEntry: false });
      if (answers.push(file && stats ? await answer({ path, file, stats }) : undefined) % FILES_PER_TURN === 0)
        await nextTurn();
    }
    return answers;
  }
}

function contentOf({ file, stats }: Found): { sha256: string; size: number; mode: number; data: Buffer } {
  const data = readFileSync(file);
  return { ...sizeAndMode(stats), size: data.length, sha256: sha256(data), data };
}

function sizeAndMode({ size, mode }: BigIntStats): { size: number; mode: number } {
  return { size: Number(size), mode: Number(mode) & 0o7777 };
}
