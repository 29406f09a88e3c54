import { formatError } from '@salt-ts/core/internal';
import { isLight } from '../execute.js';
import { checkBlackout } from './blackout.js';
import type { Returning } from '../returning.js';
import { type ChildSetting, startChild } from './child.js';
import { failedReturn, isWanted, type JobReturn, type Order, runOrder } from './order.js';
import type { Outbox } from './outbox.js';

const REMEMBERED_JOBS = 1000;

interface Setting extends ChildSetting {
  /** A job that would get a process is acknowledged and kept in the same way, but runs in this one. */
  readonly isStandIn: boolean;
}

/** Takes jobs: checks the target, acknowledges, runs each at most once, and posts its return. */
export class Dispatcher {
  readonly #setting: Setting;
  readonly #outbox: Outbox;
  readonly #returning: Returning;
  readonly #seen = new Set<string>();
  readonly #running = new Set<string>();
  readonly #queued: (() => void)[] = [];
  #children = 0;

  constructor(setting: Setting, outbox: Outbox, returning: Returning) {
    this.#setting = setting;
    this.#outbox = outbox;
    this.#returning = returning;
  }

  jids(): string[] {
    return [...this.#running];
  }

  async take(order: Order): Promise<void> {
    if (!this.#isNew(order.jid)) return;
    this.#running.add(order.jid);
    const result = await this.#run(order).catch((error: unknown) =>
      failedReturn(order, `ERROR: ${formatError(error)}`),
    );
    this.#running.delete(order.jid);
    if (result) this.#returning.copy(order, result);
    if (result && isWanted(order, result)) await this.#outbox.post(result);
  }

  #isNew(jid: string): boolean {
    if (this.#seen.has(jid) || this.#running.has(jid)) return false;
    this.#seen.add(jid);
    if (this.#seen.size > REMEMBERED_JOBS) this.#seen.delete(this.#seen.values().next().value ?? '');
    return true;
  }

  async #run(order: Order): Promise<JobReturn | undefined> {
    const { minion } = this.#setting;
    if (!(await this.#matches(order))) return this.#acknowledge(order, false);
    minion.log.info(`job ${order.jid} runs ${String(order.fun)} for ${order.user}`);
    const light = await Promise.all([order.fun].flat().map((fun) => isLight(minion, fun)));
    if (!order.origin) await checkBlackout(minion, [order.fun].flat(), light.every(Boolean));
    if (!light.every(Boolean)) return this.#runInChild(order);
    // Most light jobs are over at once, and their return stands in for the acknowledgement.
    const late = setTimeout(() => this.#acknowledge(order, true), 100);
    return runOrder(minion, order).finally(() => clearTimeout(late));
  }

  async #runInChild(order: Order): Promise<JobReturn> {
    const limit = this.#setting.minion.config.number('process_count_max');
    if (limit > 0 && this.#children >= limit) {
      this.#acknowledge(order, true);
      await new Promise<void>((resume) => this.#queued.push(resume));
    } else this.#children += 1;
    try {
      const { pid, finished } = this.#setting.isStandIn
        ? { pid: process.pid, finished: runOrder(this.#setting.minion, order) }
        : startChild(order, this.#setting);
      this.#acknowledge(order, true, pid);
      return await finished;
    } finally {
      const next = this.#queued.shift();
      if (next) next();
      else this.#children -= 1;
    }
  }

  async #matches({ match }: Order): Promise<boolean> {
    if (!match) return true;
    const { minion } = this.#setting;
    const { compileMatcher } = await import('@salt-ts/targeting/internal');
    const matcher = compileMatcher(match.expression, match);
    const pillar = matcher.readsPillar ? await minion.pillar() : new Map();
    return matcher.matches({ id: minion.config.text('id'), grains: await minion.grains(), pillar });
  }

  #acknowledge({ jid, origin }: Order, matched: boolean, pid?: number): undefined {
    if (origin) return;
    const { askMaster, minion } = this.#setting;
    askMaster('job.ack', { jid, matched, pid }).catch((error: unknown) => {
      minion.log.debug(`job ${jid} was not acknowledged: ${formatError(error)}`);
    });
  }
}
