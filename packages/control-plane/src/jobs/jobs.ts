import { randomInt } from 'node:crypto';
import { newJid } from '@salt-ts/catalog/internal';
import type { JobRequest, Outcome, Publication } from '@salt-ts/client/internal';
import { type Data, knownSecrets, messageOf, SaltError, Secrets } from '@salt-ts/core/internal';
import { encodePush, type JobOrder, type RequestBody } from '@salt-ts/transport/internal';
import type { Access } from '../access/access.js';
import type { Services } from '../services.js';
import type { JobLoad, JobResult } from '../store/store.js';
import type { Targets } from '../targets/targets.js';
import { Tracker } from './tracker.js';

/** Publishes jobs, and takes what minions say about them. */
export class Jobs {
  /** Since the master started. */
  readonly counts = { jobs: 0, returns: 0, failures: 0 };
  readonly #access: Access;
  readonly #services: Services;
  readonly #targets: Targets;
  readonly #tracker: Tracker;

  constructor(services: Services, targets: Targets, access: Access) {
    this.#access = access;
    this.#services = services;
    this.#targets = targets;
    this.#tracker = new Tracker(services.presence);
  }

  /**
   * `onOutcome` is called once for each of the resulting `minions`, perhaps before this resolves.
   * `permit` sees the minions that the target chose, and throws to stop the job.
   */
  async publish(
    request: JobRequest,
    user: string,
    onOutcome?: (outcome: Outcome) => void,
    onProgress?: (standing: Data) => void,
    permit?: (minions: readonly string[]) => Promise<void>,
  ): Promise<Publication> {
    const { config, events, log, store } = this.#services;
    await this.#access.refuseBarredFunctions(request, user);
    const { match, missing, ...selected } = await this.#targets.select(request, { owner: `jobs/${user}` });
    await permit?.(selected.minions);
    const minions = request.subset === undefined ? selected.minions : this.#pick(selected.minions, request.subset);
    if (minions.length === 0) return { minions, missing };

    const { fun, arg, tgt, tgt_type, metadata, ret = '', timeout = config.number('timeout') } = request;
    const jid = newJid();
    const load: JobLoad = { jid, fun, arg, tgt, tgt_type, user, ret, metadata };
    // Not stored with the load, since they may hold a password.
    const returning = { ret_config: request.ret_config, ret_kwargs: request.ret_kwargs };
    const message = encodePush('job', {
      ...load,
      ...returning,
      match,
      progress: onProgress && true,
    } satisfies JobOrder);
    // First stored, so that a return is known for what it is even after a restart.
    await store.addJob(
      config.flag('job_cache') && !request.forgetArguments
        ? { ...load, arg: knownSecrets.mask(arg) }
        : { ...load, arg: [] },
      minions,
    );
    log.debug(`${user} publishes job ${jid}, ${String(fun)}, to ${minions.length} minions`);
    this.counts.jobs += 1;
    events.emit(jid, { minions });
    events.emit(`salt/job/${jid}/new`, { jid, tgt_type, tgt, user, fun, arg, minions, missing });

    const recordOutcome = (outcome: Outcome): void => {
      onOutcome?.(outcome);
      if (outcome.status === 'returned') return;
      store.setStatus(jid, outcome.id, outcome.status).catch((error: unknown) => log.error(messageOf(error)));
    };
    const ackMs = (timeout + (request.gather_job_timeout ?? config.number('gather_job_timeout'))) * 1000;
    this.#tracker.start(
      { load, message, ackMs, reconnectMs: timeout * 1000, onOutcome: recordOutcome, onProgress },
      minions,
    );
    return { jid, minions, missing };
  }

  /** Publishes a job, and waits for every outcome. */
  async run(request: JobRequest, user: string): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    let wake = (): void => {};
    const { minions } = await this.publish(request, user, (outcome) => [outcomes.push(outcome), wake()]);
    while (outcomes.length < minions.length) await new Promise<void>((resolve) => (wake = resolve));
    return outcomes.filter(({ status }) => status !== 'unmatched').sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  acknowledge(id: string, { jid, matched }: RequestBody<'job.ack'>): void {
    if (matched) this.#tracker.acknowledge(jid, id);
    else this.#tracker.settle(jid, { id, status: 'unmatched' });
  }

  takeProgress(id: string, { jid, ...standing }: RequestBody<'job.progress'>): void {
    this.#tracker.jobOf(jid, id)?.onProgress?.({ ...standing, id });
  }

  minionIsReady(id: string, held: readonly string[]): void {
    this.#tracker.reconcile(id, new Set(held));
    const tag = `salt/minion/${id}/start`;
    this.#services.events.emit(tag, {
      id,
      tag,
      data: `${id} is connected and takes jobs`,
      cmd: '_minion_event',
      pretag: null,
    });
  }

  async takeReturn(id: string, { jid, own, secrets, ...live }: RequestBody<'job.return'>): Promise<void> {
    // Only whoever waits for the job sees its secrets. What a minion calls secret counts for its own return alone.
    const result = { ...live, return: knownSecrets.mask(new Secrets(secrets).mask(live.return)) };
    const { config, store } = this.#services;
    const kept = config.flag('job_cache') ? result : { ...result, return: null };
    if (own) {
      // The minion's jid only tells repeats apart. Stored under it, a job could take the place of another's.
      const load = { ...own, jid: newJid(), tgt: id, tgt_type: 'glob', ret: '' };
      const keptLoad = config.flag('job_cache') ? load : { ...load, arg: [] };
      if (await store.addFinishedJob(keptLoad, id, kept, `${id}/${jid}`))
        this.#announce(load, id, result, own.schedule);
      return;
    }
    const stored = await store.addResult(jid, id, kept);
    const load = this.#tracker.jobOf(jid, id)?.load ?? (stored === 'stored' ? await store.job(jid) : undefined);
    if (load) this.#announce(load, id, result);
    else if (stored === 'unknown')
      throw new SaltError('unknown-job', `job ${jid} was not sent to ${id}, or has left the job cache`);
    this.#tracker.settle(jid, { id, status: 'returned', ...live });
  }

  #announce({ jid, fun, arg, user, metadata }: JobLoad, id: string, result: JobResult, schedule?: string): void {
    this.counts.returns += 1;
    if (result.retcode !== 0) this.counts.failures += 1;
    const data = { cmd: '_return', id, jid, fun, fun_args: arg, user, metadata, schedule, ...result };
    this.#services.events.emit(`salt/job/${jid}/ret/${id}`, data);
  }

  #pick(candidates: readonly string[], count: number): string[] {
    const connected = candidates.filter((id) => this.#services.presence.isReachable(id));
    const picked: string[] = [];
    while (picked.length < count && connected.length > 0)
      picked.push(...connected.splice(randomInt(connected.length), 1));
    return picked.sort();
  }
}
