// The life of a minion as Salt's master sees it: its start, its pillar and its jobs.
import { type Dict, formatError, type Logger, repr, type Value } from '@salt-ts/core/internal';
import { type RequestBody, type RequestName, s, type Session } from '@salt-ts/transport/internal';
import type { Channel, Load } from './channel.js';
import type { Handlers } from './handlers.js';
import { JobNotes } from './job-notes.js';
import { orderOf } from './orders.js';
import { subscribe, type Subscriber } from './subscription.js';

type Name = Exclude<RequestName, 'event' | `${'files' | 'mine' | 'peer'}.${string}`>;

/** What outlasts a connection. */
interface Memory {
  readonly notes: JobNotes;
  hasStarted: boolean;
  /** The grains that the master was last sent with the minion's own pillar. It learns them in no other way. */
  grains?: Dict;
}

const DIED = 'ERROR: the minion was ended during the job';
const TOPS = s.record({ grains: s.dict, saltenv: s.optional(s.text) });
const memories = new Map<string, Memory>();

export function minionRequests(subscriber: Subscriber, session: Session, masterName: string): Handlers<Name> {
  const { channel } = subscriber;
  const { config, settings, id, log } = channel.applicant;
  const key = `${id}/${masterName}`;
  const memory = memories.get(key) ?? { notes: new JobNotes(config.text('cachedir')), hasStarted: false };
  memories.set(key, memory);
  const { notes } = memory;
  let ownPillar: Promise<unknown> = Promise.resolve();

  function pillar({ grains, saltenv, pillarenv, override, extra, adopt }: RequestBody<'pillar'>): Promise<Dict> {
    const compiled = channel.askForPillar({
      grains,
      saltenv: saltenv ?? null,
      pillarenv: pillarenv ?? null,
      pillar_override: override ?? {},
      extra_minion_data: extra ?? {},
      ver: '2',
      // With pillar_cache, a refresh must not be served from the cache.
      clean_cache: adopt && memory.grains ? true : undefined,
    });
    if (adopt) ownPillar = compiled.then(() => (memory.grains = grains)).catch(() => {});
    return compiled;
  }

  async function announceStart(): Promise<void> {
    // A reactor that answers this event may target by what the master has cached of the minion.
    await ownPillar;
    const wanted = config.texts('start_event_grains');
    const grains =
      wanted.length > 0
        ? new Map([...(memory.grains ?? [])].filter(([name]) => wanted.includes(name as string)))
        : undefined;
    const data = `Minion ${id} started at ${new Date().toISOString()}`;
    for (const tag of [...(settings.firesLegacyStart ? ['minion_start'] : []), `salt/minion/${id}/start`])
      await channel.ask('_minion_event', { tag, data, pretag: null, grains });
    memory.hasStarted = true;
  }

  return {
    pillar,
    async 'grains.push'({ grains }) {
      if (!memory.grains || repr(grains) === repr(memory.grains)) return;
      const [saltenv, pillarenv] = [config.optionalText('saltenv'), config.optionalText('pillarenv')];
      await pillar({ grains, saltenv, pillarenv, adopt: true });
    },
    'master.options': async () =>
      s.dict(await channel.ask('_master_opts'), "the master's settings").set('asks_master_tops', true),
    'master.cluster': () => null,
    'key.revoke': async () => (await channel.ask('revoke_auth', { preserve_minion_cache: false })) === true,

    'jobs.open': () =>
      subscribe(subscriber, (load) => {
        const order = orderOf(load, config);
        if (order && notes.take(order.jid, load)) session.push('job', order);
      }),
    'minion.ready'() {
      if (!memory.hasStarted) announceStart().catch(warn(log, 'the start event was not sent'));
    },
    'job.ack'({ jid, matched }) {
      try {
        if (matched) notes.persist(jid);
        else notes.drop(jid);
      } catch (error) {
        warn(log, `job ${jid} could not be noted on disk`)(error);
      }
      return matched;
    },
    'job.progress': () => null,
    async 'job.return'(result) {
      const { jid, return: value, out, died, own } = result;
      const note = own ? undefined : notes.read(jid);
      // It took its return to the master itself, where a second one would fire a false failure.
      if (died && !note) return;
      // Salt's master gives a job that it did not publish a jid of its own.
      const job = own
        ? { jid: 'req', fun: own.fun, fun_args: own.arg, schedule: own.schedule, metadata: own.metadata }
        : { ...Object.fromEntries(note ?? []), jid };
      await channel.ask('_return', { ...job, return: died ? DIED : value, out, ...statusOf(result, note?.get('fun')) });
      if (!own) notes.drop(jid);
    },
  };
}

/** The SLS that the master's `master_tops` add to a highstate, by environment. Our own master has no such request. */
export function masterTops(channel: Channel, body: Value): Promise<Value> {
  const { grains, saltenv = null } = TOPS(body, 'master.tops');
  return channel.ask('_master_tops', { grains, opts: { id: channel.applicant.id, grains, saltenv } });
}

/** For a job of several functions, Salt's master wants the status of each by its name. */
function statusOf({ retcode, retcodes, success }: RequestBody<'job.return'>, fun: Value | undefined): Load {
  if (!Array.isArray(fun)) return { retcode, success };
  const codes = fun.map((name, index) => [name, retcodes?.[index] ?? retcode] as const);
  return { retcode: new Map(codes), success: new Map(codes.map(([name, code]) => [name, code === 0])) };
}

const warn =
  (log: Logger | undefined, what: string) =>
  (error: unknown): void =>
    log?.warning(`${what}: ${formatError(error)}`);
