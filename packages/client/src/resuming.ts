import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import type { MasterClient, ProgressListener, RunningJob } from './master-client.js';
import type { JobRequest, Outcome } from './protocol.js';

export interface Resumption {
  /** Rejects with `master-down` while there is no master. */
  reopen(): Promise<MasterClient>;
  /** How long to wait for a master that has stopped, and again for its store. */
  readonly seconds: number;
  onLost(): void;
}

const RETRY_MS = 100;
const isStoreFailure = (error: unknown): boolean => errorCode(error) === 'store-failed';
const isLoss = (error: unknown): boolean => ['disconnected', 'master-down'].includes(errorCode(error) ?? '');

const unconfirmed = (code: string): SaltError =>
  new SaltError(code, 'the master stopped before it had confirmed the job', {
    help: 'it may still run; once the master is back, see "salt-run jobs.list_jobs"',
  });

/** Runs jobs, and follows them across restarts of the master. Each is published once, and each outcome given once. */
export class ResumingClient {
  readonly #resumption: Resumption;
  #client: MasterClient;
  #reopening: Promise<void> | undefined;

  constructor(client: MasterClient, resumption: Resumption) {
    this.#client = client;
    this.#resumption = resumption;
  }

  async run(request: JobRequest, onProgress?: ProgressListener): Promise<RunningJob> {
    // It finds the job again when even the jid was lost with the master.
    const ticket = [1, 2, 3].map(() => Math.random().toString(36).slice(2)).join('');
    const follow = (client: MasterClient): Promise<RunningJob> =>
      this.#awaitStore(() => client.follow({ ...request, ticket }, onProgress));
    let isSent = false;
    const publish = async (client: MasterClient): Promise<RunningJob> => {
      try {
        if (isSent) return await follow(client);
      } catch (error) {
        // A job is stored before it goes to any minion.
        if (errorCode(error) !== 'unknown-job') throw isStoreFailure(error) ? unconfirmed('store-failed') : error;
      }
      isSent = true;
      return client.run({ ...request, ticket }, onProgress).catch((error: unknown) => {
        if (!isStoreFailure(error)) throw error;
        // A cluster's database may have stored it, and only its answer was lost.
        return follow(client).catch((again: unknown) => Promise.reject(isLoss(again) ? again : error));
      });
    };
    const job = await this.#persist(publish).catch((error: unknown) => {
      throw isLoss(error) ? unconfirmed('disconnected') : error;
    });
    return { ...job, outcomes: this.#outcomes(job, follow) };
  }

  async *#outcomes(first: RunningJob, follow: (client: MasterClient) => Promise<RunningJob>): AsyncIterable<Outcome> {
    const left = new Set(first.minions);
    for (let job = first; left.size > 0;) {
      try {
        for await (const outcome of job.outcomes) {
          if (left.delete(outcome.id)) yield outcome;
          if (left.size === 0) return;
        }
        return;
      } catch (error) {
        if (!isLoss(error)) throw error;
        job = await this.#persist(follow).catch((again: unknown) => {
          throw isLoss(again) || isStoreFailure(again) ? error : again;
        });
      }
    }
  }

  async #awaitStore<T>(read: () => Promise<T>): Promise<T> {
    for (const until = performance.now() + this.#resumption.seconds * 1000; ; await sleep(RETRY_MS)) {
      try {
        return await read();
      } catch (error) {
        if (!isStoreFailure(error) || performance.now() > until) throw error;
      }
    }
  }

  /** Does something with the present master, or else with its successor. */
  async #persist<T>(use: (client: MasterClient) => Promise<T>): Promise<T> {
    for (;;) {
      const client = this.#client;
      try {
        return await use(client);
      } catch (error) {
        if (!isLoss(error) || client.wasExpelled) throw error;
        if (client === this.#client) await (this.#reopening ??= this.#reopen());
      }
    }
  }

  async #reopen(): Promise<void> {
    const resumption = this.#resumption;
    resumption.onLost();
    for (const until = performance.now() + resumption.seconds * 1000; ; await sleep(RETRY_MS)) {
      try {
        this.#client = await resumption.reopen();
        this.#reopening = undefined;
        return;
      } catch (error) {
        if (!isLoss(error) || performance.now() > until) throw error;
      }
    }
  }
}
