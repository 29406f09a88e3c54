import { randomInt } from 'node:crypto';
import { newJid } from '@salt-ts/catalog/internal';
import {
  type JobRequest,
  type LocalBody,
  MAX_WAIT_SECONDS,
  type Outcome,
  type Publication,
} from '@salt-ts/client/internal';
import { type Data, knownSecrets, messageOf, SaltError, type Value } from '@salt-ts/core/internal';
import { encodePush, type JobOrder, type RequestBody } from '@salt-ts/transport/internal';
import type { Access } from '../access/access.js';
import type { Services } from '../services.js';
import type { JobLoad, JobStatus } from '../store/store.js';
import type { Targets } from '../targets/targets.js';
import { reconcile } from './reconcile.js';
import { Reports } from './reports.js';
import { Seal } from './seal.js';
import { type JobWatcher, type Patience, Tracker } from './tracker.js';
import { unacceptedMatches } from './unaccepted.js';

/** A larger order, such as a file from `salt-cp`, is stored only if a minion is waited for. */
const KEPT_ORDER_BYTES = 2 ** 16;

/** Publishes jobs, and takes what minions say about them. The store is the truth, so any master can go on with a job. */
export class Jobs {
  readonly #access: Access;
  readonly #services: Services;
  readonly #targets: Targets;
  readonly #tracker: Tracker;
  readonly #reports: Reports;
  readonly #seal: Seal;

  constructor(services: Services, targets: Targets, access: Access) {
    this.#access = access;
    this.#services = services;
    this.#targets = targets;
    this.#tracker = new Tracker(services);
    this.#reports = new Reports(services, this.#tracker);
    this.#seal = new Seal(services.config.text('pki_dir'));
  }

  get counts(): Reports['counts'] {
    return this.#reports.counts;
  }

  /**
   * `onOutcome` is called once for each of the resulting `minions`, perhaps before this resolves.
   * `permit` sees the minions that the target chose, and throws to stop the job.
   */
  async publish(
    request: JobRequest & { readonly ticket?: string | undefined },
    user: string,
    onOutcome: (outcome: Outcome) => void = () => {},
    onProgress?: (standing: Data) => void,
    permit?: (minions: readonly string[]) => Promise<void>,
  ): Promise<Publication> {
    const { config, events, log, reach, store } = this.#services;
    await this.#access.refuseBarredFunctions(request, user);
    const { match, missing, ...selected } = await this.#targets.select(request, { owner: `jobs/${user}` });
    await permit?.(selected.minions);
    const minions = request.subset === undefined ? selected.minions : this.#pick(selected.minions, request.subset);
    const unaccepted = await unacceptedMatches(this.#services, this.#targets, request, match);
    if (minions.length === 0) return { minions, missing, unaccepted };

    const patience = this.#patience(request);
    const statuses = new Map<string, JobStatus>([...missing, ...unaccepted].map((id) => [id, 'unaccepted']));
    const stages = new Map<string, 'waiting' | 'awaited'>();
    for (const id of minions) {
      if (reach.jobSession(id)) stages.set(id, 'awaited');
      else if (patience.waitMs > 0 || reach.isReachable(id) || reach.movingMs?.(id) || this.#runsSalt(id))
        stages.set(id, 'waiting');
      statuses.set(id, stages.get(id) ?? 'offline');
    }
    const waiting = minions.filter((id) => stages.get(id) === 'waiting');

    const { fun, arg, tgt, tgt_type, metadata, ret = '', ret_config, ret_kwargs, ticket } = request;
    const keptArg = config.flag('job_cache') && !request.forgetArguments ? knownSecrets.mask(arg) : [];
    const deliverUntil = Math.ceil(Date.now() + (patience.waitMs || patience.ackMs));
    const record = async (): Promise<[JobLoad, Uint8Array]> => {
      const load: JobLoad = { jid: newJid(), fun, arg, tgt, tgt_type, user, ret, metadata };
      // The returners' settings are not stored with the load, since they may hold a password.
      const details = { ret_config, ret_kwargs, match, progress: onProgress && true };
      const order = encodePush('job', { ...load, ...details } satisfies JobOrder);
      const isKept = order.length <= KEPT_ORDER_BYTES || waiting.length > 0 || patience.waitMs > 0;
      const sealedOrder = isKept ? await this.#seal.close(load.jid, order) : undefined;
      const isNew = await store.addJob({ ...load, arg: keptArg }, statuses, { deliverUntil, sealedOrder, ticket });
      // A clock that was set back, or another master's, can give a jid twice.
      return isNew ? [load, order] : record();
    };
    const [load, order] = await record();
    const { jid } = load;
    log.debug(`${user} publishes job ${jid}, ${String(fun)}, to ${minions.length} minions`);
    this.counts.jobs += 1;
    events.emit(jid, { minions });
    events.emit(`salt/job/${jid}/new`, { jid, tgt_type, tgt, user, fun, arg, minions, missing });

    this.#tracker.watch(load, stages, patience, { onOutcome, onProgress });
    for (const id of minions) {
      if (stages.get(id) === 'awaited') reach.jobSession(id)?.pushEncoded(order);
      else if (!stages.has(id)) onOutcome({ id, status: 'offline' });
    }
    // These connected while the job was being stored, and so did not find it.
    const arrived = waiting.filter((id) => reach.jobSession(id));
    if (arrived.length > 0) {
      this.#reports.move(jid, arrived, 'awaited', ['waiting']).then(
        (ids) => ids.forEach((id) => reach.jobSession(id)?.pushEncoded(order)),
        (error: unknown) => log.error(`job ${jid} was not sent to ${arrived.join(', ')}: ${messageOf(error)}`),
      );
    }
    return { jid, minions, missing, unaccepted };
  }

  /** Publishes a job, and waits for every outcome. */
  async run(request: JobRequest, user: string): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    let wake = (): void => {};
    const { minions } = await this.publish(request, user, (outcome) => [outcomes.push(outcome), wake()]);
    while (outcomes.length < minions.length) await new Promise<void>((resolve) => (wake = resolve));
    return outcomes.filter(({ status }) => status !== 'unmatched').sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** Follows a job anew for the user who published it, from its first outcome on. */
  async follow(request: LocalBody<'job.follow'>, user: string, watcher: JobWatcher): Promise<Publication> {
    const { store } = this.#services;
    const jid = await store.jidOfTicket(request.ticket);
    const load = jid === undefined ? undefined : await store.job(jid);
    if (load?.user !== user) throw new SaltError('unknown-job', 'the job cache does not have this job');
    const rows = await store.jobMinions(load.jid);
    const minions = rows.filter(({ status }) => status !== 'unaccepted').map(({ id }) => id);
    const { ackMs } = this.#patience(request);
    const waitMs = ((await store.jobTerms(load.jid))?.deliverUntil ?? 0) - Date.now();
    // After a restart the whole fleet is on its way back, which takes longer than one minion does.
    const patience = { ackMs, reconnectMs: ackMs, waitMs };
    this.#tracker.watch(load, new Map(minions.map((id) => [id, 'waiting'])), patience, watcher);
    await this.#tracker.resync(load.jid);
    const missing = rows.filter(({ status }) => status === 'unaccepted').map(({ id }) => id);
    return { jid: load.jid, minions, missing: load.tgt_type === 'list' ? missing : [] };
  }

  /** Resolves to whether the job may run. From then on it is never sent to this minion again. */
  async acknowledge(id: string, { jid, matched }: RequestBody<'job.ack'>): Promise<boolean> {
    if (!matched)
      return this.#reports.move(jid, [id], 'unmatched', ['waiting', 'awaited', 'offline']).then(() => false);
    if ((await this.#reports.move(jid, [id], 'running', ['waiting', 'awaited'])).length > 0) return true;
    // The first answer may have been lost.
    return (await this.#services.store.jobMinions(jid, [id]))[0]?.status === 'running';
  }

  takeProgress(id: string, body: RequestBody<'job.progress'>): Promise<void> {
    return this.#reports.progress(id, body);
  }

  takeReturn(id: string, body: RequestBody<'job.return'>): Promise<void> {
    return this.#reports.takeReturn(id, body);
  }

  /** `held` is undefined for a minion that keeps no record of its jobs. Such a one also announces its own start. */
  async minionIsReady(
    id: string,
    held: readonly string[] | undefined,
    unstarted: readonly string[] = [],
  ): Promise<void> {
    const parts = { reports: this.#reports, seal: this.#seal };
    await reconcile(this.#services, parts, id, held && new Set(held), new Set(unstarted));
    const tag = `salt/minion/${id}/start`;
    const data = `${id} is connected and takes jobs`;
    if (held) this.#services.events.emit(tag, { id, tag, data, cmd: '_minion_event', pretag: null });
  }

  /** Closes the jobs of a minion whose key is gone, so that none goes to a successor with its id. */
  async abandon(id: string): Promise<void> {
    for (const { jid, status } of await this.#services.store.openJobs(id))
      if (status !== 'running') await this.#reports.move(jid, [id], 'offline', ['waiting', 'awaited']);
  }

  /** Takes what another master has passed to `relay.tell`. */
  hear(id: string, news: Value): void {
    this.#reports.hear(id, news);
  }

  /** Makes up for news that another master did not tell, of any job or of one on one minion. */
  resync(jid?: string, id?: string): Promise<void> {
    return this.#tracker.resync(jid, id);
  }

  #patience(request: Pick<JobRequest, 'timeout' | 'gather_job_timeout' | 'wait_for_offline'>): Patience {
    const { config } = this.#services;
    const { timeout = config.number('timeout'), gather_job_timeout = config.number('gather_job_timeout') } = request;
    const waitMs = (request.wait_for_offline ?? 0) * 1000;
    if (!(waitMs >= 0 && waitMs <= MAX_WAIT_SECONDS * 1000))
      throw new SaltError('invalid-argument', `wait_for_offline needs seconds from 0 to ${MAX_WAIT_SECONDS}`);
    return { ackMs: (timeout + gather_job_timeout) * 1000, reconnectMs: timeout * 1000, waitMs };
  }

  /** Salt's own minion takes seconds to come back, and shows no sign before. As in Salt, a job waits its timeout for it. */
  #runsSalt(id: string): boolean {
    const { config, keys } = this.#services;
    return config.flag('salt_protocol') && !keys.publicKey('accepted', id);
  }

  #pick(candidates: readonly string[], count: number): string[] {
    const connected = candidates.filter((id) => this.#services.reach.isReachable(id));
    const picked: string[] = [];
    while (picked.length < count && connected.length > 0)
      picked.push(...connected.splice(randomInt(connected.length), 1));
    return picked.sort();
  }
}
