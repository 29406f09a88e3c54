import { type Dict, dict, formatError, type Logger } from '@salt-ts/core/internal';
import { type Destination, Queue } from './queue.js';
import { findSender } from './registry.js';
import { json, type Kind, type Sender, textOf } from './returner.js';
import { type Choice, settingsFor } from './settings.js';

export interface ReturnerHost {
  /** With the daemon's `id`. */
  readonly opts: Dict;
  readonly log: Logger;
  /** Where settings are looked for after `opts`. Asked at each attempt, so a corrected pillar counts. */
  moreSettings?(): Promise<Dict[]>;
  announce(tag: string, data: Dict): void;
}

const ATTEMPT_MS = 30_000;
const CLOSING_MS = 10_000;
const DEFAULT_LIMITS = { records: 10_000, size: 64 * 2 ** 20 };

/** A daemon's returners, each behind a queue. Nothing here throws, and only `close` makes its caller wait. */
export class Returners {
  readonly #host: ReturnerHost;
  readonly #limits: typeof DEFAULT_LIMITS;
  readonly #queues = new Map<string, Queue>();
  readonly #overflowing = new WeakSet<Queue>();
  readonly #attempts = new Set<AbortController>();
  #intake: Promise<void> = Promise.resolve();
  #isOutOfTime = false;

  constructor(host: ReturnerHost, limits = DEFAULT_LIMITS) {
    this.#host = host;
    this.#limits = limits;
  }

  /** Each of `names` may be several, separated by commas. */
  send(names: readonly string[], kind: Kind, records: readonly Dict[], choice: Choice = {}): void {
    const split = names.flatMap((name) => name.split(',')).map((name) => name.trim());
    for (const name of new Set(split.filter(Boolean))) {
      this.#intake = this.#intake
        .then(() => this.#enqueue(name, kind, records, choice))
        .catch((error: unknown) => this.#report(name, kind, 'lost', formatError(error), records));
    }
  }

  /** Gives what is waiting a last chance, and reports what is lost. */
  async close(): Promise<void> {
    const timer = setTimeout(() => {
      this.#isOutOfTime = true;
      for (const attempt of this.#attempts) attempt.abort();
    }, CLOSING_MS);
    await this.#intake;
    await Promise.all([...this.#queues.values()].map((queue) => queue.close()));
    clearTimeout(timer);
  }

  async #enqueue(name: string, kind: Kind, records: readonly Dict[], choice: Choice): Promise<void> {
    for (const [key, queue] of this.#queues) if (queue.length === 0) this.#queues.delete(key);
    const key = json([name, kind, choice.ret_config ?? null, choice.ret_kwargs ?? null]);
    let queue = this.#queues.get(key);
    if (!queue) {
      const sender = await findSender(this.#host.opts, name, kind);
      if (!sender) return;
      queue = new Queue({
        oneAtATime: sender.oneAtATime ?? false,
        send: (batch) => this.#attempt(name, sender, batch, choice),
        report: (...news) => this.#report(name, kind, ...news),
      });
      this.#queues.set(key, queue);
    }
    for (const record of records) queue.add({ record, size: json(record).length });
    this.#trim();
  }

  /** The limits hold for all queues together. The fullest pays, so one dead server costs the others nothing. */
  #trim(): void {
    const queues = [...this.#queues.values()];
    for (const [measure, limit] of [
      ['length', this.#limits.records],
      ['size', this.#limits.size],
    ] as const) {
      while (queues.reduce((sum, queue) => sum + queue[measure], 0) > limit) {
        const fullest = queues.toSorted((a, b) => b[measure] - a[measure]).find((queue) => queue.dropOldest());
        if (!fullest) break;
        if (!this.#overflowing.has(fullest)) fullest.destination.report('lost', 'its queue is full, so the oldest go');
        this.#overflowing.add(fullest);
      }
    }
  }

  async #attempt(name: string, sender: Sender, records: readonly Dict[], choice: Choice): Promise<void> {
    if (this.#isOutOfTime) throw new Error('there is no time left');
    const controller = new AbortController();
    const { signal } = controller;
    const late = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(new Error('there was no answer in time'))),
    );
    const work = async (): Promise<void> => {
      const { opts } = this.#host;
      const layers = [opts, ...((await this.#host.moreSettings?.()) ?? [])];
      signal.throwIfAborted();
      const settings = settingsFor(sender.prefix ?? name, sender.defaults, layers, choice);
      await sender.send(records, { settings, opts, signal });
    };
    const timer = setTimeout(() => controller.abort(), ATTEMPT_MS);
    this.#attempts.add(controller);
    try {
      await Promise.race([work(), late]);
    } finally {
      clearTimeout(timer);
      this.#attempts.delete(controller);
      controller.abort();
    }
  }

  #report(returner: string, kind: Kind, ...[status, detail, records]: Parameters<Destination['report']>): void {
    const { log, opts } = this.#host;
    const only = records?.length === 1 ? records[0] : undefined;
    const jid = only?.has('jid') ? textOf(only, 'jid') : undefined;
    const what = jid ? `the ${kind.slice(0, -1)} of job ${jid}` : `${kind}${records ? ` (${records.length})` : ''}`;
    if (status === 'up') log.warning(`the returner ${returner} takes ${kind} again`);
    else if (status === 'down') log.error(`the returner ${returner} is down, and its ${kind} wait: ${detail}`);
    else log.error(`the returner ${returner} did not get ${what}: ${detail}`);
    const data = dict({ returner, kind, jid, count: records?.length, error: detail || undefined });
    this.#host.announce(`salt/returner/${textOf(opts, 'id')}/${status}`, data);
  }
}
