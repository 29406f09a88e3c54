import type { Config } from '@salt-ts/config/internal';
import { type Dict, dict, formatError, matchGlob } from '@salt-ts/core/internal';
import { findSender, Returners } from '@salt-ts/returners/internal';
import { scheduledReturners } from '@salt-ts/agent/internal';
import { masterId } from './master-jobs.js';
import type { Services } from './services.js';

const REMEMBERED_JOBS = 1000;
const JOB_TAG = /^salt\/(job|run)\/(\d{20})\/(new$|ret(?:\/|$))/;

/** Feeds the master's returners from the event bus, so they see only what its listeners may. Returns the way to stop. */
export async function startReturning(services: Services): Promise<() => Promise<void>> {
  const { config, events, log } = services;
  const id = masterId(config.opts);
  const opts = new Map(config.opts).set('id', id);
  const returners = new Returners({ opts, log, announce: (tag, data) => events.emit(tag, data) });
  const [forEvents, forJobs] = [namesIn(config, 'event_return'), jobCaches(config)];
  const wanted = [
    ...forEvents.map((name) => [name, 'events'] as const),
    ...forJobs.map((name) => [name, 'results'] as const),
  ];
  for (const [name, kind] of wanted)
    await findSender(opts, name, kind).catch((error: unknown) => log.error(formatError(error)));

  const stops = [
    forEvents.length > 0 && copyEvents(services, id, (batch) => returners.send(forEvents, 'events', batch)),
    forJobs.length > 0 && copyJobs(services, id, (kind, record) => returners.send(forJobs, kind, [record])),
    events.listenToOwn((tag, data) => {
      if (tag === '__schedule_return' && data.get('id') === id) copyScheduled(config, returners, data);
    }),
  ];
  return () => {
    for (const stop of stops) if (stop) stop();
    return returners.close();
  };
}

function namesIn(config: Config, key: string): string[] {
  const names = config.flag(key) ? config.texts(key).flatMap((text) => text.split(',')) : [];
  return names
    .map((name) => name.trim())
    .flatMap((name) => (name === 'multi_returner' && name !== key ? namesIn(config, name) : name));
}

function jobCaches(config: Config): string[] {
  const names = [
    ...(config.flag('job_cache') ? namesIn(config, 'master_job_cache') : []),
    ...namesIn(config, 'ext_job_cache'),
  ];
  return names.filter((name) => name !== 'local_cache');
}

function copyEvents({ config, events }: Services, id: string, send: (batch: Dict[]) => void): () => void {
  const [only, never] = [config.texts('event_return_whitelist'), config.texts('event_return_blacklist')];
  const [most, seconds] = [config.number('event_return_queue'), config.number('event_return_queue_max_seconds')];
  const held: Dict[] = [];
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    if (held.length > 0) send(held.splice(0));
  };
  const stopListening = events.listenToOwn((tag, data) => {
    const isIn = (patterns: string[]): boolean => patterns.some((pattern) => matchGlob(pattern, tag));
    // A returner's failure to take the news of its own failure would never end.
    if (tag.startsWith(`salt/returner/${id}/`) || isIn(never) || (only.length > 0 && !isIn(only))) return;
    if (held.push(dict({ tag, data })) >= most) flush();
    else if (held.length === 1 && seconds > 0) timer = setTimeout(flush, seconds * 1000);
  });
  return () => {
    stopListening();
    flush();
  };
}

function copyJobs(services: Services, id: string, send: (kind: 'loads' | 'results', record: Dict) => void): () => void {
  const { config, events, log, store } = services;
  const loaded = new Set<string>();
  // A job that a minion gave itself is first heard of when it returns.
  const copyLoad = async (jid: string): Promise<void> => {
    if (loaded.has(jid)) return;
    if (loaded.add(jid).size > REMEMBERED_JOBS) loaded.delete(loaded.values().next().value ?? '');
    const load = await store.job(jid);
    if (load) send('loads', dict({ ...load }));
  };
  return events.listenToOwn((tag, data) => {
    const [, source, jid = '', stage] = JOB_TAG.exec(tag) ?? [];
    if (source === 'job') {
      copyLoad(jid).catch((error: unknown) => log.error(`job ${jid} is not copied: ${formatError(error)}`));
      if (stage !== 'new') send('results', data);
    } else if (source === 'run' && stage !== 'new' && config.flag('runner_returns')) {
      const [fun, user, fun_args, success] = ['fun', 'user', 'fun_args', 'success'].map((key) => data.get(key));
      send('loads', dict({ jid, fun, arg: [], tgt: id, tgt_type: 'list', user }));
      send('results', dict({ id, jid, fun, fun_args, user, return: data, success }));
    }
  });
}

function copyScheduled(config: Config, returners: Returners, result: Dict): void {
  const entry = config.dict('schedule').get(result.get('schedule') ?? null);
  if (!(entry instanceof Map)) return;
  const { ret, ...choice } = scheduledReturners(config.opts, entry);
  returners.send([ret], 'results', [result], choice);
}
