import { newJid } from '@salt-ts/catalog/internal';
import { OUTCOME } from '@salt-ts/client/internal';
import { type Data, equals, knownSecrets, messageOf, SaltError, Secrets, type Value } from '@salt-ts/core/internal';
import { type Parsed, type RequestBody, s } from '@salt-ts/transport/internal';
import type { Services } from '../services.js';
import { type JobLoad, type JobResult, type JobStatus, OPEN_STATUSES } from '../store/store.js';
import type { Tracker } from './tracker.js';

/** One step of a job on a minion, for whoever follows it. */
const NEWS = s.record({
  jid: s.jid,
  stage: s.optional(s.oneOf('awaited', 'running')),
  standing: s.optional(s.any),
  outcome: s.optional(OUTCOME),
});
type News = Omit<Parsed<typeof NEWS>, 'standing'> & { readonly standing?: Data | undefined };

/** Stores what becomes of jobs, and only then tells of it. */
export class Reports {
  /** Since the master started. */
  readonly counts = { jobs: 0, returns: 0, failures: 0 };
  readonly #services: Services;
  readonly #tracker: Tracker;

  constructor(services: Services, tracker: Tracker) {
    this.#services = services;
    this.#tracker = tracker;
  }

  /** Gives the ids whose status was one of `from`, and so has changed. */
  async move(
    jid: string,
    ids: readonly string[],
    status: 'awaited' | 'running' | 'unmatched' | 'offline' | 'died',
    from: readonly JobStatus[],
  ): Promise<string[]> {
    const moved = await this.#services.store.setStatus(jid, ids, status, from);
    const isOpen = status === 'awaited' || status === 'running';
    await Promise.all(
      moved.map(async (id) => {
        if (status === 'died') this.#services.events.emit(`salt/job/${jid}/died/${id}`, { id, jid });
        await this.#tell(id, isOpen ? { jid, stage: status } : { jid, outcome: { id, status } });
      }),
    );
    return moved;
  }

  async progress(id: string, { jid, ...standing }: RequestBody<'job.progress'>): Promise<void> {
    await this.#tell(id, { jid, standing: { ...standing, id } });
  }

  async takeReturn(id: string, body: RequestBody<'job.return'>): Promise<void> {
    const { jid, own, secrets, died, retcodes: _forSaltsMaster, ...live } = body;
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
    if (died) return this.#takeDeath(jid, id);
    const stored = await store.addResult(jid, id, kept);
    const watched = this.#tracker.loadOf(jid, id);
    if (stored === 'unknown' && !watched) throw unknownJob(jid, id);
    const isKeptWhole = stored === 'stored' && kept === result && equals(result.return, live.return);
    const tell = (): Promise<void> | undefined =>
      this.#tell(id, { jid, outcome: { id, status: 'returned', ...live } }, isKeptWhole);
    // Whoever waits on another master hears first, since the event may be long on its way there.
    const told = watched ? undefined : tell();
    const load = stored === 'repeated' ? undefined : (watched ?? (await store.job(jid)));
    if (load) this.#announce(load, id, result);
    await (watched ? tell() : told);
  }

  /** Takes news that another master has stored. */
  hear(id: string, news: Value): void {
    this.#apply(id, NEWS(news, 'news of a job'));
  }

  async #takeDeath(jid: string, id: string): Promise<void> {
    if ((await this.move(jid, [id], 'died', [...OPEN_STATUSES, 'offline'])).length > 0) return;
    if ((await this.#services.store.jobMinions(jid, [id])).length === 0) throw unknownJob(jid, id);
    await this.#tracker.resync(jid);
  }

  #tell(id: string, news: News, isKeptWhole = false): Promise<void> | undefined {
    const { log, relay } = this.#services;
    if (this.#tracker.loadOf(news.jid, id)) return void this.#apply(id, news);
    // It is stored, and there the master that follows the job finds it.
    return relay
      ?.tell(id, news as Data, isKeptWhole ? news.jid : undefined)
      .catch((error: unknown) => log.warning(messageOf(error)));
  }

  #apply(id: string, { jid, stage, standing, outcome }: News): void {
    if (stage) this.#tracker.advance(jid, id, stage);
    if (standing) this.#tracker.progress(jid, id, standing);
    if (outcome) this.#tracker.settle(jid, outcome);
  }

  #announce({ jid, fun, arg, user, metadata }: JobLoad, id: string, result: JobResult, schedule?: string): void {
    this.counts.returns += 1;
    if (result.retcode !== 0) this.counts.failures += 1;
    const data = { cmd: '_return', id, jid, fun, fun_args: arg, user, metadata, schedule, ...result };
    this.#services.events.emit(`salt/job/${jid}/ret/${id}`, data);
  }
}

function unknownJob(jid: string, id: string): SaltError {
  return new SaltError('unknown-job', `job ${jid} was not sent to ${id}, or has left the job cache`);
}
