import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Data, toValue } from '@salt-ts/core/internal';
import { type Parsed, s } from '@salt-ts/transport/internal';

const FORMAT_VERSION = 1;
const TOKEN_FILE = /^[0-9a-f]{64}\.json$/;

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
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const text = JSON.stringify({ version: FORMAT_VERSION, ...record });
    writeFileSync(this.#pathOf(token), text, { flag: 'wx', mode: 0o600 });
    return token;
  }

  async lookUp(token: string): Promise<TokenRecord | undefined> {
    return this.find(token);
  }

  find(token: string): TokenRecord | undefined {
    const record = read(this.#pathOf(token));
    return record && !hasExpired(record) ? record : undefined;
  }

  async revoke(token: string): Promise<void> {
    rmSync(this.#pathOf(token), { force: true });
  }

  async prune(): Promise<void> {
    for (const name of await readdir(this.#folder).catch(() => [])) {
      const record = TOKEN_FILE.test(name) ? read(join(this.#folder, name)) : undefined;
      if (record && hasExpired(record)) rmSync(join(this.#folder, name), { force: true });
      await nextTurn();
    }
  }

  #pathOf(token: string): string {
    return join(this.#folder, `${hashOf(token)}.json`);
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
