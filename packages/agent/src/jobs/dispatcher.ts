import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatError } from '@salt-ts/core/internal';
import { isLight } from '../execute.js';
import type { Returning } from '../returning.js';
import { checkBlackout } from './blackout.js';
import { type ChildJob, type ChildSetting, startChild } from './child.js';
import { Journal } from './journal.js';
import { failedReturn, isWanted, type JobReturn, type Order, runOrder } from './order.js';
import type { Outbox } from './outbox.js';
import type { Permits } from './permits.js';
import { isReadOnly } from './read-only.js';

/** A read-only job is mostly over sooner, and its return then stands in for the acknowledgement. */
const ACKNOWLEDGE_AFTER_MS = 100;
const DRAIN = { ms: 3000, stepMs: 10 };
const STARTED_BEFORE = 'ERROR: the job was started before, so it does not run again. The master has lost its return';

interface Setting extends ChildSetting {
  /** A job that would get a process is acknowledged and kept in the same way, but runs in this one. */
  readonly isStandIn: boolean;
}

interface OpenJob {
  readonly order: Order;
  /** Until then, the master may still call it off. */
  isStarted: boolean;
  /** Whether the master has been told of it, or could not ask for it again. Its return must then outlive this process. */
  isPromised: boolean;
  isQueued: boolean;
  child?: ChildJob;
}

/** Takes jobs: checks the target, acknowledges, runs each at most once, and posts its return. */
export class Dispatcher {
  readonly #setting: Setting;
  readonly #permits: Permits;
  readonly #outbox: Outbox;
  readonly #returning: Returning;
  readonly #journal: Journal;
  readonly #open = new Map<string, OpenJob>();
  readonly #queued: (() => void)[] = [];
  #children = 0;
  #isStopping = false;

  constructor(setting: Setting, permits: Permits, outbox: Outbox, returning: Returning) {
    this.#setting = setting;
    this.#permits = permits;
    this.#outbox = outbox;
    this.#returning = returning;
    this.#journal = new Journal(join(setting.spool.folder, 'started-v1'), setting.minion.log);
  }

  jids(which: 'started' | 'unstarted'): string[] {
    return [...this.#open].filter(([, { isStarted }]) => isStarted === (which === 'started')).map(([jid]) => jid);
  }

  async take(order: Order): Promise<void> {
    const { jid } = order;
    // The master refuses a second acknowledgement only once it has the return.
    if (this.#isStopping || this.#open.has(jid) || this.#outbox.holds(jid)) return;
    const job: OpenJob = { order, isStarted: false, isPromised: order.origin !== undefined, isQueued: false };
    this.#open.set(jid, job);
    const result = await this.#run(job).catch((error: unknown) => failedReturn(order, `ERROR: ${formatError(error)}`));
    this.#open.delete(jid);
    if (!result) return;
    this.#returning.copy(order, result);
    if (isWanted(order, result)) await this.#outbox.post(result, job.isPromised);
    job.child?.release();
  }

  /** Takes no more jobs, and gives those that would end with this process a moment to finish or reach their own. */
  async drain(): Promise<void> {
    this.#isStopping = true;
    const needsDaemon = ({ isPromised, isQueued, child }: OpenJob): boolean =>
      isPromised && !isQueued && !child?.isBriefed();
    for (let ms = 0; ms < DRAIN.ms && [...this.#open.values()].some(needsDaemon); ms += DRAIN.stepMs)
      await sleep(DRAIN.stepMs);
  }

  async #run(job: OpenJob): Promise<JobReturn | undefined> {
    const { order } = job;
    const { minion } = this.#setting;
    if (!(await this.#matches(order))) return void (await this.#permits.acknowledge(order.jid, false));
    const funs = typeof order.fun === 'string' ? [order.fun] : order.fun;
    const light = (await Promise.all(funs.map((fun) => isLight(minion, fun)))).every(Boolean);
    const mayRepeat = light && funs.every(isReadOnly);
    if (!mayRepeat && !(await this.#acknowledge(job))) return undefined;
    job.isStarted = true;
    if (!mayRepeat && !order.origin && !this.#journal.add(order.jid)) return failedReturn(order, STARTED_BEFORE);
    minion.log.info(`job ${order.jid} runs ${String(order.fun)} for ${order.user}`);
    if (!order.origin) await checkBlackout(minion, funs, light);
    if (!light) return this.#runInChild(job);
    const late = mayRepeat ? setTimeout(() => void this.#acknowledge(job), ACKNOWLEDGE_AFTER_MS) : undefined;
    return runOrder(minion, order).finally(() => clearTimeout(late));
  }

  async #runInChild(job: OpenJob): Promise<JobReturn> {
    const { minion, isStandIn } = this.#setting;
    const limit = minion.config.number('process_count_max');
    job.isQueued = limit > 0 && this.#children >= limit;
    if (job.isQueued) await new Promise<void>((resume) => this.#queued.push(resume));
    else this.#children += 1;
    job.isQueued = false;
    try {
      if (isStandIn) return await runOrder(minion, job.order);
      job.child = startChild(job.order, this.#setting);
      return await job.child.finished;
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

  /** Resolves to whether the job may run. */
  async #acknowledge(job: OpenJob): Promise<boolean> {
    const { jid, origin } = job.order;
    if (origin) return true;
    // Left unacknowledged, it is sent to the next daemon.
    if (this.#isStopping) return false;
    job.isPromised = true;
    if (await this.#permits.acknowledge(jid, true)) return true;
    if (!job.isStarted) this.#setting.minion.log.warning(`job ${jid} does not run: the master has closed it`);
    return false;
  }
}
