import { createHash } from 'node:crypto';
import { type BigIntStats, createReadStream, readFileSync } from 'node:fs';
import { SETTLING_MS } from '@salt-ts/fileserver/internal';

const MAX_ENTRIES = 50_000;
const SMALL_FILE_BYTES = 2 ** 16;

export const sha256 = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

/** Hashes files, and remembers each hash for as long as the file's identity, size and times stay the same. */
export class HashCache {
  readonly #entries = new Map<string, { stamp: string; hash: Promise<string> }>();

  hash(file: string, stats: BigIntStats): Promise<string> {
    const stamp = `${stats.dev} ${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`;
    const known = this.#entries.get(file);
    if (known?.stamp === stamp) return known.hash;
    this.#entries.delete(file);
    const hash = hashFile(file, stats);
    if (Date.now() - Number(stats.ctimeMs) < SETTLING_MS) return hash;
    if (this.#entries.size >= MAX_ENTRIES) this.#entries.delete(this.#entries.keys().next().value ?? '');
    this.#entries.set(file, { stamp, hash });
    hash.catch(() => this.#entries.delete(file));
    return hash;
  }
}

async function hashFile(file: string, { size }: BigIntStats): Promise<string> {
  if (size <= SMALL_FILE_BYTES) return sha256(readFileSync(file));
  const hash = createHash('sha256');
  for await (const piece of createReadStream(file, { highWaterMark: 2 ** 18 })) hash.update(piece as Buffer);
  return hash.digest('hex');
}
