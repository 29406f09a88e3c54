import { operatorName } from '@salt-ts/client/internal';
import { type Dict, formatError, SaltError, str } from '@salt-ts/core/internal';
import { reportFailure } from '../master-jobs.js';
import type { Master } from '../master.js';
import { WorkerPool } from '../worker-pool.js';
import type { Reaction } from '../worker-tasks.js';
import { makeRule, readRules, type Rule } from './rules.js';

/** The user of the runners that reactions start. Their events set off no reaction, which could never end. */
const USER = 'Reactor';
const FAILURE_TAG = 'salt/reactor/error';

/** Renders reactor files for the events that match, and starts what they ask for. */
export class Reactor {
  rules: readonly Rule[] = [];
  #master: Master | undefined;
  /** Its own, so that no reactor file can keep a minion from its pillar. */
  #workers: WorkerPool | undefined;
  #stopListening: (() => void) | undefined;
  readonly #stopped = new AbortController();
  #pending = 0;
  #dropped = 0;
  #freeSlots = 0;
  readonly #awaitingSlot: (() => void)[] = [];

  /** Returns the way to stop. */
  start(master: Master): () => void {
    this.#master = master;
    this.#freeSlots = Math.max(1, master.config.number('reactor_worker_threads'));
    this.#setRules(readRules(master.config));
    return () => {
      this.#setRules([]);
      this.#stopped.abort();
      this.#workers?.close();
    };
  }

  /** False when the glob has a rule already. */
  add(tag: string, files: readonly string[]): boolean {
    if (this.rules.some((rule) => rule.tag === tag)) return false;
    this.#setRules([...this.rules, makeRule(tag, files)]);
    return true;
  }

  delete(tag: string): boolean {
    const before = this.rules.length;
    this.#setRules(this.rules.filter((rule) => rule.tag !== tag));
    return this.rules.length < before;
  }

  /** A bus that nobody listens to costs nothing, so this listens only while there are rules. */
  #setRules(rules: readonly Rule[]): void {
    const master = this.#master;
    this.rules = rules;
    this.#stopListening?.();
    if (master && rules.length > 0)
      this.#stopListening = master.events.listenToOwn((tag, data) => this.#take(master, tag, data));
  }

  #take(master: Master, tag: string, data: Dict): void {
    if (data.get('user') === USER && /^salt\/(run|wheel)\//.test(tag)) return;
    const limit = master.config.number('reactor_worker_hwm');
    for (const file of this.rules.flatMap((rule) => (rule.matches(tag) ? rule.files : []))) {
      const fail = (error: unknown): void => this.#fail(master, file, tag, error);
      if (this.#pending < limit) {
        this.#pending += 1;
        void this.#react(master, file, tag, data, fail)
          .catch(fail)
          .finally(() => this.#finish(master));
      } else if (this.#dropped++ === 0) {
        const help = 'further drops are counted, and logged once the queue is empty; see reactor_worker_hwm';
        fail(new SaltError('busy', `the event was dropped, because ${limit} are waiting`, { help }));
      }
    }
  }

  #finish({ log }: Master): void {
    if (--this.#pending > 0 || this.#dropped === 0) return;
    log.error(`the reactor has caught up, after dropping ${this.#dropped} events`);
    this.#dropped = 0;
  }

  #fail(master: Master, name: string, tag: string, cause: unknown): void {
    if (this.#stopped.signal.aborted) return;
    const error = formatError(cause);
    if (tag === FAILURE_TAG) master.log.error(`reactor ${name} failed on the event ${tag}: ${error}`);
    else void reportFailure(master, { source: 'reactor', name, tag, error });
  }

  async #react(master: Master, file: string, tag: string, data: Dict, fail: (error: unknown) => void): Promise<void> {
    this.#workers ??= new WorkerPool(master.config, master.log);
    const { reactions, errors } = await this.#workers.run(file, 'reactor', { file, tag, data });
    for (const error of errors) fail(error);
    const calls: Promise<void>[] = [];
    for (const reaction of reactions) {
      // Jobs are published in the order written. Runners may take hours, so they do not wait for each other.
      if (reaction.kind === 'local') await publish(master, reaction).catch(fail);
      else calls.push(this.#call(master, reaction.kind, reaction).catch(fail));
    }
    await Promise.all(calls);
  }

  async #call(master: Master, kind: 'runner' | 'wheel', { id, fun, arg }: Reaction): Promise<void> {
    if (this.#freeSlots > 0) this.#freeSlots -= 1;
    else await new Promise<void>((resolve) => this.#awaitingSlot.push(resolve));
    try {
      const { signal } = this.#stopped;
      const { callRunner } = await import('../runners/call.js');
      if (signal.aborted) return;
      const reply = await callRunner(master, { fun, arg }, { user: USER, signal, print() {}, isRelayed: true }, kind);
      if (reply.success && !reply.retcode) return;
      const cause = reply.success ? `see "salt-run jobs.lookup_jid ${reply.jid}"` : str(reply.return);
      throw new SaltError('reaction-failed', `${fun}, called by "${id}", failed: ${cause}`);
    } finally {
      const next = this.#awaitingSlot.shift();
      if (next) next();
      else this.#freeSlots += 1;
    }
  }
}

async function publish({ jobs }: Master, { id, fun, arg, job }: Reaction): Promise<void> {
  if (job && (await jobs.publish({ ...job, fun, arg }, operatorName())).jid !== undefined) return;
  throw new SaltError('no-match', `no minion matches the target of "${id}", ${str(job?.tgt ?? '')}`);
}
