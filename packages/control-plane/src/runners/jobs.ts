import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { type Dict, dict, equals, isDict, matchGlob, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { startTime } from '../jobs/jid.js';
import { jobStanding, type ShownMinion } from '../jobs/status.js';
import type { JobLoad } from '../store/store.js';
import { implementRunners, type RunnerContext } from './runner.js';
import { returnsOf } from './targeted.js';

const jid = p.string('The job id.');
const ext_source = p.unsupported("only the master's own job cache can be read");
const display_progress = p.unsupported('there is no progress to show: the answer comes at once', false);
const outputter = p.string('The outputter to show the result with.').optional();
const metadata = p.dict('Only jobs whose metadata has one of these values.').optional();
const functions = p.strings('Only jobs whose function matches one of these globs.').optional();
const targets = p.strings('Only jobs whose target matches one of these globs.').optional();
const time = (edge: string) =>
  p.string(`Only jobs started ${edge} this time, such as 2025-03-09 14:05. UTC.`).optional();

const specs = defineSpecs('jobs', {
  active: { doc: 'The jobs that minions are running now.', params: { display_progress } },
  lookup_jid: {
    doc: "Each minion's return from a job.",
    params: {
      jid,
      ext_source,
      returned: p.bool('Show the minions that returned, or died during the job.').default(true),
      missing: p.bool('Show those that did not, with the reason.').default(false),
      display_progress,
    },
  },
  list_job: { doc: 'A job, whom it was sent to, and their results.', params: { jid, ext_source, display_progress } },
  status: { doc: 'How a job stands on each minion that it was meant for, in one word.', params: { jid } },
  print_job: { doc: 'A job and its results, under its jid.', params: { jid, ext_source } },
  exit_success: { doc: 'Whether each minion returned something true.', params: { jid, ext_source } },
  list_jobs: {
    doc: 'The jobs in the cache, oldest first.',
    params: {
      ext_source,
      outputter,
      search_metadata: metadata,
      search_function: functions,
      search_target: targets,
      start_time: time('at or after'),
      end_time: time('at or before'),
      display_progress,
    },
  },
  list_jobs_filter: {
    doc: 'The latest jobs, oldest first.',
    params: {
      count: p.int('How many.'),
      filter_find_job: p.bool('Leave out saltutil.find_job.').default(true),
      ext_source,
      outputter,
      display_progress,
    },
  },
  last_run: {
    doc: 'The latest job that fits, with its results.',
    params: { ext_source, outputter, metadata, function: functions, target: targets, display_progress },
  },
});

interface Search {
  readonly metadata?: Dict | undefined;
  readonly function?: string[] | undefined;
  readonly target?: string[] | undefined;
}

function fits(load: JobLoad, search: Search): boolean {
  const anyGlob = (globs: string[] | undefined, texts: string | string[]): boolean =>
    !globs ||
    [texts]
      .flat()
      .some((text) => globs.flatMap((glob) => glob.split(',')).some((glob) => matchGlob(glob.trim(), text)));
  const has = ([key, value]: [Value, Value]): boolean =>
    isDict(load.metadata) && equals(load.metadata.get(key) ?? null, value);
  return (
    anyGlob(search.function, load.fun) &&
    anyGlob(search.target, load.tgt) &&
    (!search.metadata || [...search.metadata].some(has))
  );
}

/** A time as the jid of a job started then. */
function asJid(time: string): string {
  const hasZone = /(Z|UTC|GMT|:\d\d(\.\d+)? ?[+-]\d\d:?\d\d)$/.test(time);
  const parsed = new Date(hasZone ? time : `${time.replace(/(\d)T(\d)/, '$1 $2')} UTC`);
  if (Number.isNaN(parsed.getTime()))
    throw new SaltError('invalid-argument', `"${time}" is not a time`, { help: 'write it as 2025-03-09 14:05' });
  return parsed.toISOString().replace(/\D/g, '') + (/\.\d{3}(\d{1,3})/.exec(time)?.[1] ?? '').padEnd(3, '0');
}

function describe(load: JobLoad): Dict {
  const { fun, arg, tgt, tgt_type, user } = load;
  const asked = { Function: fun, Arguments: arg, Target: tgt, 'Target-type': tgt_type, User: user };
  return dict({ ...asked, Metadata: load.metadata, StartTime: startTime(load.jid) });
}

async function minionsOf({ master }: RunnerContext, id: string): Promise<ShownMinion[]> {
  return (await jobStanding(master, id)).filter(({ status }) => status !== 'unaccepted');
}

function resultsOf(minions: readonly ShownMinion[]): Dict {
  return new Map(minions.flatMap(({ id, result }) => (result ? [[id, dict({ ...result })] as const] : [])));
}

async function printJob(context: RunnerContext, id: string): Promise<Dict> {
  const load = await context.master.store.job(id);
  return new Map(load ? [[id, describe(load).set('Result', resultsOf(await minionsOf(context, id)))]] : []);
}

async function active(context: RunnerContext): Promise<Dict> {
  const running = new Map<string, Value[]>();
  for (const [id, jobs] of await returnsOf(context, { tgt: '*', tgt_type: 'glob', fun: 'saltutil.running', arg: [] })) {
    for (const job of Array.isArray(jobs) ? jobs.filter(isDict) : []) {
      const key = str(job.get('jid') ?? '');
      running
        .set(key, running.get(key) ?? [])
        .get(key)
        ?.push(new Map([[id, job.get('pid') ?? null]]));
    }
  }
  const found: Dict = new Map();
  for (const [id, Running] of running) {
    const load = await context.master.store.job(id);
    const Returned = [...resultsOf(await minionsOf(context, id)).keys()];
    if (load) found.set(id, describe(load).set('Running', Running).set('Returned', Returned));
  }
  return found;
}

export default implementRunners(specs, {
  active,
  async lookup_jid(context, { jid, returned, missing }) {
    const found: Dict = new Map();
    for (const { id, status, result } of await jobStanding(context.master, jid)) {
      context.out ??= result?.out;
      const isShown = result ? returned : missing || (returned && status === 'died');
      if (isShown) found.set(id, result ? result.return : `Minion did not return. [${status}]`);
    }
    return found;
  },
  async list_job(context, { jid }) {
    const load = await context.master.store.job(jid);
    if (!load) return { jid, Error: 'The job cache has no job with this jid', StartTime: startTime(jid), Result: {} };
    const minions = await minionsOf(context, jid);
    return new Map([['jid', jid], ...describe(load)])
      .set(
        'Minions',
        minions.map(({ id }) => id),
      )
      .set('Result', resultsOf(minions));
  },
  async status({ master }, { jid }) {
    if (!(await master.store.job(jid))) throw new SaltError('unknown-job', `the job cache has no job ${jid}`);
    return new Map((await jobStanding(master, jid)).map(({ id, status }) => [id, status]));
  },
  print_job: (context, { jid }) => printJob(context, jid),
  exit_success: async (context, { jid }) =>
    new Map((await minionsOf(context, jid)).map(({ id, result }) => [id, truthy(result?.return)])),
  async list_jobs(context, args) {
    context.out = args.outputter;
    const search = { metadata: args.search_metadata, function: args.search_function, target: args.search_target };
    const [from = '', to = 'z'] = [args.start_time, args.end_time].map((one) => one && asJid(one));
    const found: [string, Dict][] = [];
    for await (const load of context.master.store.jobs()) {
      if (load.jid < from) break;
      if (load.jid <= to && fits(load, search)) found.push([load.jid, describe(load)]);
    }
    return new Map(found.reverse());
  },
  async list_jobs_filter(context, { count, filter_find_job, outputter }) {
    context.out = outputter;
    const found: Dict[] = [];
    for await (const load of context.master.store.jobs()) {
      if (found.length >= count) break;
      if (!filter_find_job || load.fun !== 'saltutil.find_job') found.push(describe(load).set('JID', load.jid));
    }
    return found.reverse();
  },
  async last_run(context, search) {
    context.out = search.outputter;
    for await (const load of context.master.store.jobs()) if (fits(load, search)) return printJob(context, load.jid);
    return false;
  },
});
