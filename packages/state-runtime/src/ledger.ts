import type { Context, Progress } from '@salt-ts/catalog/internal';
import { type Dict, knownSecrets, messageOf, str, truthy } from '@salt-ts/core/internal';
import { fieldOf } from '@salt-ts/state-compiler/internal';
import { type Report, returnOf } from './report.js';

/** Steady milliseconds. The first use of `performance` would load several of Node's modules. */
const clock = (): number => process.uptime() * 1000;

/** A state that has begun. */
export interface OpenEntry {
  readonly tag: string;
  readonly chunk: Dict;
  readonly began: number;
  runNumber: number;
}

/** Numbers and times the states of a run, keeps their returns, and tells whoever follows the run. */
export class Ledger {
  readonly returns: Dict = new Map();
  readonly #context: Context;
  readonly #total: number;
  readonly #onProgress: ((progress: Progress) => void) | undefined;
  readonly #reportsAll: boolean;
  readonly #clockOrigin = Date.now() - clock();
  #nextNumber = 0;
  #sending: Promise<unknown> = Promise.resolve();

  constructor(context: Context, total: number, onProgress?: (progress: Progress) => void) {
    this.#context = context;
    this.#total = total;
    this.#onProgress = onProgress;
    this.#reportsAll = truthy(context.opts.get('state_events'));
  }

  open(tag: string, chunk: Dict): OpenEntry {
    // A parallel state keeps the place where it began.
    this.returns.set(tag, null);
    this.#onProgress?.({ kind: 'started', tag, chunk, total: this.#total });
    return { tag, chunk, began: clock(), runNumber: this.#nextNumber++ };
  }

  /** In Salt each further call of a state, a retry or a reaction, takes the next number. */
  renumber(open: OpenEntry): void {
    open.runNumber = this.#nextNumber++;
  }

  close({ tag, chunk, began, runNumber }: OpenEntry, report: Report): void {
    const timing = { startedAt: this.#clockOrigin + began, duration: clock() - began };
    const entry = returnOf(chunk, report, runNumber, timing);
    this.returns.set(tag, entry);
    const { log } = this.#context;
    if (report.result === false) log.error(`State "${fieldOf(chunk, '__id__')}" failed: ${report.comment}`);
    else log.info(`State "${fieldOf(chunk, '__id__')}": ${report.comment}`);
    const shown = knownSecrets.mask(entry);
    this.#onProgress?.({ kind: 'finished', tag, chunk, total: this.#total, entry: shown });
    if (this.#reportsAll || chunk.has('fire_event')) this.#announce(chunk, shown, runNumber);
  }

  /** Resolves once the master has every event. */
  async flush(): Promise<void> {
    await this.#sending;
  }

  #announce(chunk: Dict, entry: Dict, runNumber: number): void {
    const { minion, job, opts, log } = this.#context;
    const [ask, asked] = [minion?.askMaster, chunk.get('fire_event') ?? null];
    if (!ask || !(truthy(asked) || this.#reportsAll)) return;
    const id = str(opts.get('id') ?? null);
    const event = truthy(asked)
      ? {
          tag: `salt/state_result/${job.jid}/${id}/${str(asked === true ? (entry.get('name') ?? null) : asked)}`,
          data: { ret: entry },
        }
      : { tag: `salt/job/${job.jid}/prog/${id}/${runNumber}`, data: { ret: entry, len: this.#total } };
    this.#sending = this.#sending
      .then(() => ask('event', event))
      .catch((error: unknown) => log.warning(`The event ${event.tag} was not sent: ${messageOf(error)}`));
  }
}
