import { hashOf, newToken, type TokenRecord, type TokenStore } from '../access/tokens.js';
import type { Postgres } from '../store/postgres.js';

/** Tokens in PostgreSQL, by hash. Those in use here are in memory too, until a notice says that they are revoked. */
export class SharedTokens implements TokenStore {
  readonly #db: Postgres;
  readonly #inUse = new Map<string, TokenRecord>();
  #revocations = 0;

  constructor(db: Postgres) {
    this.#db = db;
  }

  async issue(record: TokenRecord): Promise<string> {
    const token = newToken();
    const { name, eauth, groups, start, expire } = record;
    const insert = 'INSERT INTO tokens VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING';
    await this.#db.rows(insert, hashOf(token), name, eauth, groups, start, expire);
    this.#inUse.set(hashOf(token), record);
    return token;
  }

  async lookUp(token: string): Promise<TokenRecord | undefined> {
    const [hash, revocations] = [hashOf(token), this.#revocations];
    const select = 'SELECT name, eauth, groups, start, expire FROM tokens WHERE hash = $1';
    const [record] = await this.#db.rows<TokenRecord>(select, hash);
    // The notice may have overtaken the answer.
    if (record && revocations !== this.#revocations) return this.lookUp(token);
    if (record) this.#inUse.set(hash, record);
    else this.#inUse.delete(hash);
    return this.find(token);
  }

  find(token: string): TokenRecord | undefined {
    const record = this.#inUse.get(hashOf(token));
    return record && record.expire * 1000 > Date.now() ? record : undefined;
  }

  async revoke(token: string): Promise<void> {
    await this.#db.rows('DELETE FROM tokens WHERE hash = $1', hashOf(token));
    this.forget(hashOf(token));
  }

  async prune(): Promise<void> {
    await this.#db.rows('DELETE FROM tokens WHERE expire <= extract(epoch FROM now())');
  }

  forget(hash: string): void {
    this.#revocations += 1;
    this.#inUse.delete(hash);
  }

  forgetAll(): void {
    this.#revocations += 1;
    this.#inUse.clear();
  }

  /** Forgets those that were revoked while no notice could come. */
  async catchUp(): Promise<void> {
    const select = 'SELECT unnest($1::text[]) AS hash EXCEPT SELECT hash FROM tokens';
    for (const { hash } of await this.#db.rows<{ hash: string }>(select, [...this.#inUse.keys()])) this.forget(hash);
  }
}
