import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dict, errorCode, isDict } from '@salt-ts/core/internal';
import { processStart, writeFileAtomically } from '@salt-ts/modules/internal';
import { decode, encode, REQUESTS, syncFolder } from '@salt-ts/transport/internal';
import type { JobReturn } from './order.js';

const FORMAT = 1;

/**
 * The returns that the master has not confirmed yet, one file each, named by jid.
 * A job's process is marked by a file's name alone, which takes no room and cannot be cut short.
 */
export class Spool {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  jids(): string[] {
    return this.#names().filter((name) => /^\d{20}$/.test(name));
  }

  async keep(result: JobReturn): Promise<void> {
    this.#makeFolder();
    await writeFileAtomically(join(this.folder, result.jid), encode(dict({ format: FORMAT, ...result })), {
      mode: 0o600,
    });
    syncFolder(this.folder);
  }

  /** Undefined when there is none. A damaged one becomes a failure, so that the job does not stay open. */
  read(jid: string): JobReturn | undefined {
    const path = join(this.folder, jid);
    if (!existsSync(path)) return undefined;
    const bytes = readFileSync(path);
    try {
      const stored = decode(bytes);
      if (!isDict(stored) || stored.get('format') !== FORMAT) throw new Error('unknown format');
      return REQUESTS['job.return'].body(stored, 'the stored return');
    } catch {
      return { jid, return: 'ERROR: the job ran, but its stored return is damaged', retcode: 1, success: false };
    }
  }

  drop(jid: string): void {
    rmSync(join(this.folder, jid), { force: true });
  }

  /** Notes that a process may yet leave a return here, and gives the way to take the note back. */
  mark(jid: string, pid: number): () => void {
    const path = join(this.folder, `${jid}.${pid}-${processStart(pid) ?? 0}`);
    this.#makeFolder();
    writeFileSync(path, '', { mode: 0o600 });
    return () => rmSync(path, { force: true });
  }

  /** The marked jobs whose processes live. What dead processes left half done is cleared away. */
  survivors(): string[] {
    return this.#names().flatMap((name) => {
      const [, jid, pid, start] = /^(\d{20})\.(\d+)-(\d+)$/.exec(name) ?? [];
      if (jid !== undefined && processStart(Number(pid)) === start) return jid;
      const writer = /^\.salt-ts-(\d+)-/.exec(name)?.[1];
      if (jid !== undefined || (writer !== undefined && processStart(Number(writer)) === undefined))
        rmSync(join(this.folder, name), { force: true });
      return [];
    });
  }

  #makeFolder(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  #names(): string[] {
    try {
      return readdirSync(this.folder);
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return [];
      throw error;
    }
  }
}
