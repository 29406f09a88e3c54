import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileClient, FileInfo } from '@salt-ts/catalog/internal';
import { decodeSource, SaltError } from '@salt-ts/core/internal';
import { isSafePath } from '@salt-ts/fileserver/internal';
import { writeFileAtomically } from '@salt-ts/modules/internal';
import { ask, LIMITS, type RequestReply } from '@salt-ts/transport/internal';
import type { AskMaster } from './backend.js';

type Manifest = RequestReply<'files.manifest'>;
type Fetched = FileInfo & { readonly data?: Uint8Array | undefined };

/** A job that reads this many files is taken for a state run, and small files are then fetched by the batch. */
const READS_BEFORE_BATCHING = 4;
const BATCH = { files: 200, fileBytes: 32 * 1024 };

/** The master's files for one job. Copies on disk are reused only when their hash is the master's. */
export class RemoteFiles implements FileClient {
  readonly #send: AskMaster;
  readonly #cachedir: string;
  readonly #manifests = new Map<string, Promise<Manifest>>();
  /** By environment and path. */
  readonly #fetched = new Map<string, Promise<Fetched | undefined>>();

  constructor(send: AskMaster, cachedir: string) {
    this.#send = send;
    this.#cachedir = cachedir;
  }

  forget(): void {
    this.#manifests.clear();
    this.#fetched.clear();
  }

  environments(): Promise<string[]> {
    return ask(this.#send, 'files.environments', {});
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
    const root = join(this.#cachedir, 'files', saltenv);
    const copy = join(root, path);
    clearWay(root, copy);
    if (await holds(copy, file)) return copy;
    mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
    const data = file.data ?? this.#download(path, saltenv, file, gzip);
    await writeFileAtomically(copy, data, { mode: 0o600, durable: false, followLinks: false });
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
    const paths = [path, ...(this.#fetched.size >= READS_BEFORE_BATCHING ? await this.#neighbours(path, saltenv) : [])];
    // A neighbour that the master cannot read must not fail the file that was asked for.
    const read = (some: string[]): Promise<RequestReply<'files.read'>> =>
      ask(this.#send, 'files.read', { saltenv, paths: some });
    const files = await (paths.length > 1 ? read(paths).catch(() => read([path])) : read(paths));
    files.forEach((file, index) => this.#fetched.set(`${saltenv}\0${paths[index]}`, Promise.resolve(file)));
    return files[0];
  }

  /** The small files, not yet fetched, under the same top folder. For `a.sls` that is `a/`, where the SLS may be instead. */
  async #neighbours(path: string, saltenv: string): Promise<string[]> {
    const top = /^[^/]+(?=\/|\.sls$)/.exec(path)?.[0];
    if (top === undefined) return [];
    const files = await this.#manifest(saltenv, top).then(
      (manifest) => manifest.files,
      () => [],
    );
    return files
      .filter((file) => file.size <= BATCH.fileBytes && file.path !== path && file.path.startsWith(`${top}/`))
      .map((file) => file.path)
      .filter((other) => !this.#fetched.has(`${saltenv}\0${other}`))
      .slice(0, BATCH.files);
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
