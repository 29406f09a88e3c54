import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Config } from '@salt-ts/config/internal';
import { type Logger, messageOf } from '@salt-ts/core/internal';

/** Arguments are left out, as they may hold secrets. A job's are in the job cache, under its jid. */
export interface AuditRecord {
  readonly action: 'login' | 'logout' | 'job' | 'runner' | 'wheel' | 'key' | 'hook';
  readonly user: string | undefined;
  /** How the user was identified: a back end's name, `unix`, or `operator` for those who own the master. */
  readonly auth: string | undefined;
  /** The address of an HTTP client, as whoever opened the session reports it. */
  readonly from?: string | undefined;
  readonly fun?: string | readonly string[];
  readonly tgt?: string | readonly string[];
  readonly tgt_type?: string;
  readonly jid?: string | undefined;
  readonly minions?: number;
  readonly tag?: string;
  /** Why it was refused. Without it, it was allowed. */
  readonly reason?: string | undefined;
}

const FORMAT_VERSION = 1;
const LONGEST_TEXT = 4096;

/** Who did what and who was refused, as one line of JSON each. */
export class Audit {
  readonly counts = { allowed: 0, refused: 0 };
  readonly #path: string | undefined;
  readonly #log: Logger;
  #isFailing = false;

  constructor(config: Config, log: Logger) {
    this.#path = config.optionalText('audit_log_file');
    this.#log = log;
  }

  /** Opens the file for each record, so that rotation needs no signal. */
  record(record: AuditRecord): void {
    const result = record.reason === undefined ? 'allowed' : 'refused';
    this.counts[result] += 1;
    if (this.#path === undefined) return;
    const line = JSON.stringify(
      { version: FORMAT_VERSION, time: new Date().toISOString(), result, ...record },
      (_key, value: unknown) => (typeof value === 'string' ? value.slice(0, LONGEST_TEXT) : value),
    );
    try {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o755 });
      appendFileSync(this.#path, `${line}\n`, { mode: 0o600 });
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing) this.#log.error(`cannot write the audit log: ${messageOf(error)}`);
      this.#isFailing = true;
    }
  }
}
