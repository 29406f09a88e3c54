import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dict, errorCode, isDict } from '@salt-ts/core/internal';
import { writeFileAtomically } from '@salt-ts/modules/internal';
import { decode, encode, REQUESTS } from '@salt-ts/transport/internal';
import type { JobReturn } from './order.js';

const FORMAT = 1;

/** The returns that the master has not confirmed yet, one file each, named by jid. */
export class Spool {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  jids(): string[] {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    return readdirSync(this.folder)
      .filter((name) => /^\d{20}$/.test(name))
      .sort();
  }

  async keep(result: JobReturn): Promise<void> {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    await writeFileAtomically(join(this.folder, result.jid), encode(dict({ format: FORMAT, ...result })), {
      mode: 0o600,
    });
  }

  /** Undefined when there is none. One that cannot be read becomes a failure, so that the job does not stay open. */
  read(jid: string): JobReturn | undefined {
    try {
      const stored = decode(readFileSync(join(this.folder, jid)));
      if (!isDict(stored) || stored.get('format') !== FORMAT) throw new Error('unknown format');
      return REQUESTS['job.return'].body(stored, 'the stored return');
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined;
      return { jid, return: 'ERROR: the job ran, but its stored return is damaged', retcode: 1, success: false };
    }
  }

  drop(jid: string): void {
    rmSync(join(this.folder, jid), { force: true });
  }
}
