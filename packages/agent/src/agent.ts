import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@salt-ts/config/internal';
import { formatError, type Logger, SaltError, type Value } from '@salt-ts/core/internal';
import { runningJobs, signalTree } from '@salt-ts/modules/internal';
import { ask, type MasterSession, PUSHES } from '@salt-ts/transport/internal';
import { Dispatcher } from './jobs/dispatcher.js';
import { failedReturn, type Order, ownOrder } from './jobs/order.js';
import { Outbox } from './jobs/outbox.js';
import { Permits } from './jobs/permits.js';
import { Spool } from './jobs/spool.js';
import { localBackend } from './local-backend.js';
import { Minion } from './minion.js';
import { type AskMaster, remoteBackend } from './remote/backend.js';
import { Connection } from './remote/connection.js';
import { Returning } from './returning.js';
import type { StandIn } from './stand-in.js';

const FOLLOW_INHERITED_MS = 200;

/** The minion daemon's side of one master, of a list of masters that stand in for each other, or of none. */
export class Agent {
  readonly minion: Minion;
  /** Resolves when jobs first flow. */
  readonly ready: Promise<void>;
  readonly askMaster: AskMaster | undefined;
  /** Whether another agent serves the cluster that this one's master belongs to. This one then stops. */
  handsOver: (cluster: string) => boolean = () => false;
  readonly #connection: Connection;
  readonly #outbox: Outbox;
  readonly #permits: Permits;
  readonly #spool: Spool;
  readonly #returning: Returning;
  readonly #dispatcher: Dispatcher;
  /** Jobs that an earlier daemon started, and whose processes live on. */
  #inherited: string[];

  constructor(
    config: Config,
    log: Logger,
    masters: readonly string[],
    spoolFolder: string,
    askDaemon: AskMaster,
    standIn?: StandIn,
  ) {
    const spool = (this.#spool = new Spool(spoolFolder));
    this.#connection = new Connection(config, log, masters);
    const askMaster = this.#connection.request;
    const masterless = masters.length === 0;
    const backend = masterless ? localBackend(config) : remoteBackend(config, askMaster, true);
    this.minion = new Minion(config, log, { ...backend, askDaemon }, standIn?.grains, standIn?.modules);
    this.askMaster = backend.askMaster;
    this.#outbox = new Outbox(this.#connection, spool, log);
    this.#permits = new Permits(askMaster, log);
    this.#returning = new Returning(this.minion, this.askMaster);
    this.#dispatcher = new Dispatcher(
      { minion: this.minion, askMaster, askDaemon, spool, masters, isStandIn: standIn !== undefined },
      this.#permits,
      this.#outbox,
      this.#returning,
    );
    this.#inherited = spool.survivors();
    this.ready = new Promise((resolve) => {
      if (masterless) this.inBackground(this.minion.pillar().then(() => resolve()));
      else this.inBackground(this.#connection.run((...greeting) => this.#greet(...greeting).then(resolve)));
    });
    this.inBackground(this.#followInherited());
  }

  /** Whether jobs flow now. */
  get isConnected(): boolean {
    return this.#connection.isGreeted;
  }

  /** Runs a job that no operator asked for. */
  runOwn(fun: string, arg: Value[], details: Partial<Order>): Promise<void> {
    return this.#dispatcher.take({ ...ownOrder(this.minion, fun, arg), ...details });
  }

  /** Puts a job that could not even start in the master's job list. */
  reportFailure(fun: string, details: Partial<Order>, message: string): Promise<void> {
    this.minion.log.error(message);
    const order = { ...ownOrder(this.minion, fun, []), ...details };
    return this.#outbox.post(failedReturn(order, `ERROR: ${message}`), true);
  }

  inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.minion.log.error(formatError(error)));
  }

  async stop(): Promise<void> {
    this.#inherited = [];
    await this.#dispatcher.drain();
    await this.#returning.close();
    await this.#outbox.close();
    this.#connection.stop();
  }

  async #greet(request: AskMaster, openJobSession: () => Promise<MasterSession>, cluster?: string): Promise<void> {
    if (cluster !== undefined && this.handsOver(cluster)) {
      await this.#outbox.flush();
      await this.stop();
      throw new SaltError('handed-over', 'another connection serves this cluster');
    }
    await ask(request, 'grains.push', { grains: await this.minion.grains() });
    this.inBackground(this.minion.pillar());
    const jobs = await openJobSession();
    jobs.onMessage((name, body) => this.inBackground(this.#obey(name, body)));
    await this.#reportJobs(request);
    this.#permits.resume(jobs);
    this.inBackground(this.#outbox.flush());
  }

  /** The master takes any other job that it has open here for one that died with the minion. */
  async #reportJobs(request: AskMaster): Promise<void> {
    const jobs = [...new Set([...this.#inherited, ...this.#dispatcher.jids('started'), ...this.#outbox.jids()])];
    await ask(request, 'minion.ready', { jobs, unstarted: this.#dispatcher.jids('unstarted') });
  }

  async #obey(name: string, body: Value): Promise<void> {
    if (name === 'job') {
      const order = PUSHES.job(body, 'the job');
      // In a cluster a second copy can come late. Its refusal would be stored in place of the job's own return.
      return this.#inherited.includes(order.jid) ? undefined : this.#dispatcher.take(order);
    }
    if (name !== 'kill') return this.minion.log.warning(`the master sent "${name}", which this version does not know`);
    const { jid, signal } = PUSHES.kill(body, 'the signal');
    const job = runningJobs(this.minion.config.opts).find((one) => one.get('jid') === jid);
    if (job) signalTree(Number(job.get('pid')), signal);
  }

  async #followInherited(): Promise<void> {
    while (this.#inherited.length > 0) {
      await sleep(FOLLOW_INHERITED_MS, undefined, { ref: false });
      const live = this.#spool.survivors();
      const ended = this.#inherited.filter((jid) => !live.includes(jid));
      if (ended.length === 0) continue;
      const left = this.#outbox.jids();
      // One that took its return to the master itself is closed there already, and this changes nothing.
      for (const jid of ended.filter((one) => !left.includes(one)))
        this.inBackground(this.#outbox.post({ jid, died: true, return: null, retcode: 1, success: false }, false));
      this.#inherited = this.#inherited.filter((jid) => live.includes(jid));
      this.inBackground(this.#outbox.flush());
    }
  }
}
