import { availableParallelism } from 'node:os';
import { type Config, timerDelay } from '@salt-ts/config/internal';
import { type Data, errorCode, type Logger, SaltError, type Value } from '@salt-ts/core/internal';
import type { Session } from '@salt-ts/transport/internal';
import { startWorker } from './worker-process.js';
import { type TaskBody, type TaskName, type TaskReply, WORKER_TASKS } from './worker-tasks.js';

const IDLE_MS = 10_000;
/** When every worker has been on its task this long, another is started for those that wait. */
const SLOW_MS = 400;
/** So is one when this many tasks wait for each worker, and a processor is free. */
const BACKLOG_PER_WORKER = 50;
/** When every task is this old they may never end, so a spare worker is started beyond `worker_threads`. */
const STUCK_MS = 2000;
const MAX_SPARE = 16;
const MAX_WAITING = 50_000;
const MATCH_SECONDS = 5;
const CALL_SECONDS = 24 * 3600;

interface Task {
  readonly owner: string;
  readonly name: TaskName;
  readonly body: Data;
  readonly resolve: (reply: Value) => void;
  readonly reject: (error: unknown) => void;
}

interface Worker {
  readonly session: Session;
  busy?: { readonly owner: string; readonly since: number } | undefined;
  idleTimer?: NodeJS.Timeout;
}

/** Runs tasks in workers that are started on demand and ended when idle. One owner never holds more than one. */
export class WorkerPool {
  readonly #config: Config;
  readonly #log: Logger;
  readonly #workers = new Set<Worker>();
  readonly #waiting = new Set<Task>();
  #growthTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(config: Config, log: Logger) {
    this.#config = config;
    this.#log = log;
  }

  async run<N extends TaskName>(owner: string, name: N, body: TaskBody<N>): Promise<TaskReply<N>> {
    if (this.#isClosed || this.#waiting.size >= MAX_WAITING)
      throw new SaltError('busy', 'the master takes no more work now');
    const reply = await new Promise<Value>((resolve, reject) => {
      this.#waiting.add({ owner, name, body: body as Data, resolve, reject });
      this.#dispatch();
    });
    return WORKER_TASKS[name].reply(reply, name) as TaskReply<N>;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#growthTimer);
    for (const task of this.#waiting) task.reject(new SaltError('busy', 'the master is stopping'));
    this.#waiting.clear();
    for (const { session } of this.#workers) session.close();
  }

  #dispatch(): void {
    for (const task of this.#waiting) {
      const workers = [...this.#workers];
      if (workers.some(({ busy }) => busy?.owner === task.owner)) continue;
      const worker = workers.find(({ busy }) => !busy);
      if (!worker && !this.#shouldGrow(workers)) {
        this.#growthTimer ??= setTimeout(() => [(this.#growthTimer = undefined), this.#dispatch()], SLOW_MS / 4);
        return;
      }
      this.#waiting.delete(task);
      this.#perform(task, worker).then(task.resolve, task.reject);
    }
  }

  #shouldGrow(workers: readonly Worker[]): boolean {
    const busyFor = (ms: number): number =>
      workers.filter(({ busy }) => busy && performance.now() - busy.since > ms).length;
    const limit = Math.max(1, this.#config.number('worker_threads'));
    if (workers.length >= limit) return workers.length < limit + MAX_SPARE && busyFor(STUCK_MS) === workers.length;
    if (busyFor(SLOW_MS) === workers.length) return true;
    return this.#waiting.size > BACKLOG_PER_WORKER * workers.length && workers.length < availableParallelism();
  }

  #grow(): Worker {
    const worker: Worker = { session: startWorker(this.#config.opts, this.#log) };
    this.#workers.add(worker);
    worker.session.onClose(() => this.#workers.delete(worker));
    return worker;
  }

  async #perform({ owner, name, body }: Task, worker = this.#grow()): Promise<Value> {
    const { session } = worker;
    clearTimeout(worker.idleTimer);
    worker.busy = { owner, since: performance.now() };
    const seconds = {
      match: MATCH_SECONDS,
      pillar: this.#config.number('pillar_timeout'),
      reactor: this.#config.number('render_timeout'),
      call: CALL_SECONDS,
    }[name];
    let isOverdue = false;
    const deadline = setTimeout(
      () => {
        isOverdue = true;
        session.close();
      },
      timerDelay(seconds * 1000),
    );
    try {
      return await session.request(name, body);
    } catch (error) {
      if (errorCode(error) !== 'disconnected') throw error;
      if (this.#isClosed) throw new SaltError('busy', 'the master is stopping');
      if (isOverdue) throw new SaltError('too-slow', `this ${name} was given up after ${seconds} seconds`);
      throw new SaltError('worker-failed', `the worker ended during this ${name}, perhaps for lack of memory`);
    } finally {
      clearTimeout(deadline);
      worker.busy = undefined;
      worker.idleTimer = setTimeout(() => session.close(), IDLE_MS).unref();
      this.#dispatch();
    }
  }
}
