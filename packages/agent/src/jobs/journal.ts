import { appendFileSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Logger, messageOf } from '@salt-ts/core/internal';

const JOBS_PER_FILE = 1000;

/**
 * The jids of the latest jobs that were started, one a line. It matters only if the master forgets, as when its store
 * is restored from a backup. So it waits for no disk, and its failure stops no job.
 */
export class Journal {
  readonly #path: string;
  readonly #log: Logger;
  #files: { older: Set<string>; newer: Set<string> } | undefined;

  constructor(path: string, log: Logger) {
    this.#path = path;
    this.#log = log;
  }

  /** False if it is there already. */
  add(jid: string): boolean {
    const path = this.#path;
    const files = (this.#files ??= { older: jidsIn(`${path}.old`), newer: jidsIn(path) });
    if (files.older.has(jid) || files.newer.has(jid)) return false;
    const isFull = files.newer.size >= JOBS_PER_FILE;
    if (isFull) [files.older, files.newer] = [files.newer, new Set()];
    files.newer.add(jid);
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if (isFull) renameSync(path, `${path}.old`);
      // The line before may have been cut short.
      appendFileSync(path, `\n${jid}`, { mode: 0o600 });
    } catch (error) {
      this.#log.debug(`job ${jid} is not noted in ${path}: ${messageOf(error)}`);
    }
    return true;
  }
}

function jidsIn(path: string): Set<string> {
  try {
    return new Set(readFileSync(path, 'latin1').match(/^\d{20}$/gm));
  } catch {
    return new Set();
  }
}
