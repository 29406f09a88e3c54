import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dict } from '@salt-ts/core/internal';
import { decode, encode, s } from '@salt-ts/transport/internal';

/** What a return to Salt's master repeats from its job. */
const ECHOED = [
  ['fun', 'fun'],
  ['arg', 'fun_args'],
  ['user', 'user'],
  ['metadata', 'metadata'],
  ['master_id', 'master_id'],
] as const;
const REMEMBERED_JOBS = 10_000;

/** Keeps that for each open job. For a job that may outlive the daemon, it is on disk as well. */
export class JobNotes {
  readonly #folder: string;
  readonly #notes = new Map<string, Dict>();
  readonly #seen = new Set<string>();

  constructor(cachedir: string) {
    this.#folder = join(cachedir, 'salt-jobs-v1');
  }

  /** False for a job that has come before. */
  take(jid: string, publication: Dict): boolean {
    if (this.#seen.has(jid)) return false;
    this.#seen.add(jid);
    if (this.#seen.size > REMEMBERED_JOBS) this.#seen.delete(this.#seen.values().next().value ?? '');
    const echoed = ECHOED.filter(([from]) => publication.has(from));
    this.#notes.set(jid, new Map(echoed.map(([from, to]) => [to, publication.get(from) ?? null])));
    return true;
  }

  persist(jid: string): void {
    const note = this.#notes.get(jid);
    if (!note) return;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.#folder, jid), encode(note), { mode: 0o600 });
  }

  /** Undefined once the job has returned, or if its note is lost. */
  read(jid: string): Dict | undefined {
    try {
      return this.#notes.get(jid) ?? s.dict(decode(readFileSync(join(this.#folder, jid))), 'the note');
    } catch {
      return undefined;
    }
  }

  drop(jid: string): void {
    this.#notes.delete(jid);
    rmSync(join(this.#folder, jid), { force: true });
  }
}
