import { createHash } from 'node:crypto';
import { createReadStream, existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileClient, FileInfo } from '@salt-ts/catalog/internal';
import { decodeSource, SaltError } from '@salt-ts/core/internal';
import { isSafePath } from '@salt-ts/fileserver/internal';
import { writeFileAtomically } from '@salt-ts/modules/internal';
import { ask, LIMITS, type RequestReply } from '@salt-ts/transport/internal';
import type { AskMaster } from './backend.js';

type Manifest = RequestReply<'files.manifest'>;
type Fetched = FileInfo & { readonly data?: Uint8Array | undefined };

/** A job that reads an SLS, or this many files, is taken for a state run, and small files are then fetched by the batch. */
const READS_BEFORE_BATCHING = 4;

/** The master's files for one job. Copies on disk are reused only when their hash is the master's. */
export class RemoteFiles implements FileClient {
  readonly #send: AskMaster;
  readonly #cachedir: string;
  readonly #manifests = new Map<string, Promise<Manifest>>();
  /** By environment and path. */
  readonly #fetched = new Map<string, Promise<Fetched | undefined>>();
  /** By environment and folder. Null once the master has no more to send from it. */
  readonly #lastReadAhead = new Map<string, string | null>();
  /** The copies on disk that have been compared with what was fetched. */
  readonly #copies = new WeakMap<Fetched, string>();
  #environments: Promise<string[]> | undefined;

  constructor(send: AskMaster, cachedir: string) {
    this.#send = send;
    this.#cachedir = cachedir;
  }

  forget(): void {
    this.#manifests.clear();
    this.#fetched.clear();
    this.#lastReadAhead.clear();
    this.#environments = undefined;
  }

  async environments(): Promise<string[]> {
    return [...(await (this.#environments ??= ask(this.#send, 'files.environments', {})))];
  }

  async listFiles(saltenv: string, prefix?: string): Promise<string[]> {
    return (await this.#manifest(saltenv, prefix)).files.map(({ path }) => path);
  }

  async listDirs(saltenv: string, prefix?: string): Promise<string[]> {
    return [...(await this.#manifest(saltenv, prefix)).dirs];
  }

  async listEmptyDirs(saltenv: string, prefix?: string): Promise<string[]> {
    return [...(await this.#manifest(saltenv, prefix)).emptyDirs];
  }

  async listSymlinks(saltenv: string, prefix?: string): Promise<Map<string, string>> {
    return new Map((await this.#manifest(saltenv, prefix)).links.map(({ path, target }) => [path, target]));
  }

  info(path: string, saltenv: string): Promise<Fetched | undefined> {
    if (path === '' || !isSafePath(path)) return Promise.resolve(undefined);
    return this.#fetched.get(`${saltenv}\0${path}`) ?? this.#fetch(path, saltenv);
  }

  async readSource(path: string, saltenv: string): ReturnType<FileClient['readSource']> {
    const file = await this.info(path, saltenv);
    if (!file) return undefined;
    const chunks = file.data ? [file.data] : [];
    if (!file.data) for await (const chunk of this.#download(path, saltenv, file)) chunks.push(chunk);
    return decodeSource(`salt://${path}${saltenv === 'base' ? '' : `?saltenv=${saltenv}`}`, Buffer.concat(chunks));
  }

  async localPath(
    path: string,
    saltenv: string,
    { gzip }: { gzip?: number | undefined } = {},
  ): Promise<string | undefined> {
    const file = await this.info(path, saltenv);
    if (!file || !isSafePath(saltenv)) return undefined;
    const compared = this.#copies.get(file);
    if (compared !== undefined && existsSync(compared)) return compared;
    const root = join(this.#cachedir, 'files', saltenv);
    const copy = join(root, path);
    clearWay(root, copy);
    if (!(await holds(copy, file))) {
      mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
      const data = file.data ?? this.#download(path, saltenv, file, gzip);
      await writeFileAtomically(copy, data, { mode: 0o600, durable: false, followLinks: false });
    }
    this.#copies.set(file, copy);
    return copy;
  }

  #manifest(saltenv: string, start = ''): Promise<Manifest> {
    const prefix = start.split('/').filter(Boolean).join('/');
    if (!isSafePath(prefix)) return Promise.resolve({ files: [], dirs: [], emptyDirs: [], links: [] });
    const key = `${saltenv}\0${prefix}`;
    const manifest =
      this.#manifests.get(key) ?? ask(this.#send, 'files.manifest', { saltenv, prefix: prefix || undefined });
    this.#manifests.set(key, manifest);
    return manifest;
  }

  async #fetch(path: string, saltenv: string): Promise<Fetched | undefined> {
    const folder = this.#folderToReadAhead(path);
    const key = `${saltenv}\0${folder}`;
    const after = this.#lastReadAhead.get(key);
    const ahead = folder === undefined || after === null ? undefined : { folder, after: after ?? '' };
    const [file, ...others] = await ask(this.#send, 'files.read', { saltenv, paths: [path], ahead });
    if (ahead) this.#lastReadAhead.set(key, others.at(-1)?.path ?? null);
    for (const other of others) this.#fetched.set(`${saltenv}\0${other?.path}`, Promise.resolve(other));
    this.#fetched.set(`${saltenv}\0${path}`, Promise.resolve(file));
    return file;
  }

  /** A path's top folder, in a state run. For `a.sls` that is `a`, where the SLS may be instead. */
  #folderToReadAhead(path: string): string | undefined {
    const isStateRun = path.endsWith('.sls') || this.#fetched.size >= READS_BEFORE_BATCHING;
    return isStateRun ? /^[^/.][^/]*(?=\/|\.sls$)/.exec(path)?.[0] : undefined;
  }

  async *#download(path: string, saltenv: string, { sha256 }: FileInfo, gzip?: number): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    for (let offset = 0, more = true; more;) {
      const sent = await ask(this.#send, 'files.range', { saltenv, path, offset, gzip });
      if (!sent) break;
      const chunk = gzip ? (await import('node:zlib')).gunzipSync(sent) : sent;
      hash.update(chunk);
      yield chunk;
      offset += chunk.length;
      more = chunk.length === LIMITS.fileChunkBytes;
    }
    if (hash.digest('hex') === sha256) return;
    this.#fetched.delete(`${saltenv}\0${path}`);
    throw new SaltError('file-changed', `salt://${path} changed on the master while it was being fetched`, {
      help: 'run this again',
    });
  }
}

/** A name that was a file on the master may be a folder now, or the other way round. */
function clearWay(root: string, copy: string): void {
  let path = root;
  for (const part of copy.slice(root.length + 1).split('/')) {
    path = join(path, part);
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (found && !(path === copy ? found.isFile() : found.isDirectory()))
      rmSync(path, { recursive: true, force: true });
  }
}

async function holds(copy: string, { size, sha256, data }: Fetched): Promise<boolean> {
  if (lstatSync(copy, { throwIfNoEntry: false })?.size !== size) return false;
  if (data) return readFileSync(copy).equals(data);
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(copy, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex') === sha256;
}
