import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Data, toValue } from '@salt-ts/core/internal';
import { type Parsed, s } from '@salt-ts/transport/internal';

const FORMAT_VERSION = 1;
const TOKEN_FILE = /^([0-9a-f]{64})\.json$/;

/** Times are in seconds since 1970. */
const STORED = s.record({
  version: s.count,
  name: s.text,
  eauth: s.text,
  groups: s.list(s.text),
  start: s.number,
  expire: s.number,
});

export type TokenRecord = Omit<Parsed<typeof STORED>, 'version'>;
type HashedToken = TokenRecord & { readonly hash: string };

export interface TokenStore {
  issue(record: TokenRecord): Promise<string>;
  /** Undefined for a token that is unknown, revoked or expired. */
  lookUp(token: string): Promise<TokenRecord | undefined>;
  /** As `lookUp`, for a token that this master has issued or looked up. */
  find(token: string): TokenRecord | undefined;
  revoke(token: string): Promise<void>;
  prune(): Promise<void>;
}

export const newToken = (): string => randomBytes(32).toString('hex');
export const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

/** One file for each token, named by its hash: the folder gives no token away, and no lookup compares one. */
export class Tokens implements TokenStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async issue(record: TokenRecord): Promise<string> {
    const token = newToken();
    this.put({ hash: hashOf(token), ...record });
    return token;
  }

  async lookUp(token: string): Promise<TokenRecord | undefined> {
    return this.find(token);
  }

  find(token: string): TokenRecord | undefined {
    const record = read(this.#pathOf(hashOf(token)));
    return record && !hasExpired(record) ? record : undefined;
  }

  async revoke(token: string): Promise<void> {
    this.remove(hashOf(token));
  }

  async prune(): Promise<void> {
    for await (const record of this.all()) if (hasExpired(record)) this.remove(record.hash);
  }

  async *all(): AsyncIterable<HashedToken> {
    for (const name of await readdir(this.#folder).catch(() => [])) {
      const hash = TOKEN_FILE.exec(name)?.[1];
      const record = hash && read(this.#pathOf(hash));
      if (record) yield { hash, ...record };
      await nextTurn();
    }
  }

  put({ hash, ...record }: HashedToken, { flush = false } = {}): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const text = JSON.stringify({ version: FORMAT_VERSION, ...record });
    writeFileSync(this.#pathOf(hash), text, { flag: 'wx', mode: 0o600, flush });
  }

  remove(hash: string): void {
    rmSync(this.#pathOf(hash), { force: true });
  }

  #pathOf(hash: string): string {
    return join(this.#folder, `${basename(hash)}.json`);
  }
}

const hasExpired = ({ expire }: TokenRecord): boolean => expire * 1000 <= Date.now();

function read(path: string): TokenRecord | undefined {
  try {
    const { version, ...record } = STORED(toValue(JSON.parse(readFileSync(path, 'utf8')) as Data), 'a token');
    return version === FORMAT_VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}
