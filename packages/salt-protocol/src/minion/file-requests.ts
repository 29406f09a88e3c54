import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { isDict, SaltError } from '@salt-ts/core/internal';
import { LIMITS, type RequestName, s } from '@salt-ts/transport/internal';
import { bytesOf } from '../wire/unpack.js';
import type { Channel } from './channel.js';
import type { Handlers } from './handlers.js';

type Place = { readonly saltenv: string; readonly path: string };
type Content = { readonly sha256: string; readonly size: number };
type Described = Content & { readonly mode: number; readonly data?: Buffer | undefined };

const NAMES = s.list(s.any);
const HASH = s.record({ hsum: s.text, hash_type: s.text });
const CHUNK = s.record({ data: bytesOf, gzip: s.optional(s.any) });
/** Places in Python's `os.stat_result`. Of those, gitfs gives only the mode, and other backends none. */
const Stat = { mode: 0, size: 6 } as const;
const USUAL_MODE = 0o644;
/** Salt lists names alone. Files of this size are not fetched ahead, which would cost a request each. */
const UNKNOWN = { size: Number.MAX_SAFE_INTEGER, mode: USUAL_MODE };
const REMEMBERED_FILES = 1000;

export function fileRequests(channel: Channel): Handlers<Extract<RequestName, `files.${string}`>> {
  const files = new MasterFiles(channel);
  /** A name that is not text cannot be asked for. */
  const names = async (cmd: string, load = {}): Promise<string[]> =>
    NAMES(await channel.ask(cmd, load), `the answer to ${cmd}`).filter((name) => typeof name === 'string');
  return {
    'files.environments': () => names('_file_envs'),

    async 'files.manifest'({ saltenv, prefix = '' }) {
      const load = { saltenv, prefix };
      const [paths, dirs, emptyDirs, links] = await Promise.all([
        names('_file_list', load),
        names('_dir_list', load),
        names('_file_list_emptydirs', load),
        channel.ask('_symlink_list', load),
      ]);
      return {
        files: paths.map((path) => ({ path, ...UNKNOWN })),
        dirs,
        emptyDirs,
        links: Array.from(s.dict(links, 'the links'), ([path, target]) => ({ path, target })),
      };
    },

    'files.hashes': ({ saltenv, paths }) =>
      Promise.all(paths.map(async (path) => (await files.describe({ saltenv, path }, false)) ?? null)),

    'files.read': ({ saltenv, paths }) =>
      Promise.all(paths.map(async (path) => (await files.describe({ saltenv, path }, true)) ?? null)),

    async 'files.range'({ offset, gzip, ...place }) {
      const data = await files.range(place, offset, gzip);
      return gzip ? gzipSync(data, { level: 0 }) : data;
    },

    async 'files.upload'({ path, offset, data }) {
      if (data.length === 0 && offset > 0) return;
      const load = { path: path.split('/'), loc: offset, data, size: offset + data.length };
      if ((await channel.ask('_file_recv', load)) === true) return;
      throw new SaltError('refused', 'the master does not take the file', {
        help: 'see file_recv and file_recv_max_size in its config',
      });
    },
  };
}

class MasterFiles {
  readonly #channel: Channel;
  /** By the master's hash, for large files that had to be read to learn their size or SHA-256. */
  readonly #measured = new Map<string, Content>();

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  /** Undefined when there is no such file. `withData` holds only for a small one. */
  async describe(place: Place, withData: boolean): Promise<Described | undefined> {
    const answer = await this.#channel.ask('_file_hash_and_stat', place);
    const [hash, stat] = Array.isArray(answer) ? answer : [];
    if (!isDict(hash) || hash.size === 0) return undefined;
    const { hsum, hash_type } = HASH(hash, `the hash of ${place.path}`);
    const field = (at: number): number | undefined =>
      s.optional(s.count)(Array.isArray(stat) ? stat[at] : undefined, `the status of ${place.path}`);
    const [mode, size] = [(field(Stat.mode) ?? USUAL_MODE) & 0o7777, field(Stat.size)];
    const known = hash_type === 'sha256' && size !== undefined ? { sha256: hsum, size } : this.#measured.get(hsum);
    if (known && (!withData || known.size > LIMITS.fileChunkBytes)) return { ...known, mode };

    const hashes = { ours: createHash('sha256'), masters: createHash(hash_type) };
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of this.#chunks(place, 0)) {
      hashes.ours.update(chunk);
      hashes.masters.update(chunk);
      length += chunk.length;
      if (length <= LIMITS.fileChunkBytes) chunks.push(chunk);
      // This saves the request that would only find the end.
      if (length === size && hashes.masters.copy().digest('hex') === hsum) break;
    }
    // A file that is gone reads as empty, and one that is replaced as a mixture.
    if (hashes.masters.digest('hex') !== hsum) {
      throw new SaltError('file-changed', `salt://${place.path} is not what the master's hash of it says`, {
        help: 'if it was changed just now, run this again',
      });
    }
    const content = { sha256: hashes.ours.digest('hex'), size: length };
    if (length <= LIMITS.fileChunkBytes)
      return { ...content, mode, data: withData ? Buffer.concat(chunks) : undefined };
    if (this.#measured.size >= REMEMBERED_FILES) this.#measured.clear();
    this.#measured.set(hsum, content);
    return { ...content, mode };
  }

  /** One chunk of our own protocol, however the master's `file_buffer_size` cuts the file. */
  async range(place: Place, offset: number, gzip: number | undefined): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of this.#chunks(place, offset, gzip)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= LIMITS.fileChunkBytes) break;
    }
    return Buffer.concat(chunks, Math.min(length, LIMITS.fileChunkBytes));
  }

  async *#chunks(place: Place, offset: number, gzip?: number): AsyncGenerator<Buffer> {
    for (let loc = offset; ;) {
      const sent = CHUNK(await this.#channel.ask('_serve_file', { ...place, loc, gzip }), `a part of ${place.path}`);
      if (sent.data.length === 0) return;
      const chunk = sent.gzip ? gunzipSync(sent.data, { maxOutputLength: LIMITS.messageBytes }) : sent.data;
      loc += chunk.length;
      yield chunk;
    }
  }
}
