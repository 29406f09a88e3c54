import { MAX_WAIT_SECONDS, type Outcome } from '../../packages/client/src/protocol.js';
import { ResumingClient } from '../../packages/client/src/resuming.js';
import { dict } from '../../packages/core/src/internal.js';
import { packArguments } from '../../packages/transport/src/internal.js';
import type { Random } from './random.js';
import { MINION_IDS, type Site } from './site.js';

export interface Job {
  /** What its side effects and its return are known by. */
  key: string;
  /** `light` runs in the daemon, and the others in a process of their own. */
  kind: 'light' | 'command' | 'state';
  minions: string[];
  seconds: number;
  waitsForOffline: boolean;
  jid?: string;
  /** Why the master did not take it. */
  refusal?: string;
  sentAt?: number;
  told: Map<string, Outcome & { at: number }>;
}

const AT_ONCE = 5;

/** A minion's job number `index`. Some go to the other minions too. */
export function planJob(seeded: Random, id: string, index: number): Job {
  const random = seeded.branch(`${id}/${index}`);
  return {
    key: `job-${id}-${index}`,
    kind: !random.percent(15) ? 'light' : random.percent(15) ? 'state' : 'command',
    minions: random.percent(5) ? MINION_IDS : [id],
    seconds: random.pick([0, 0, 0.1, 0.4, 1]),
    waitsForOffline: random.percent(90),
    told: new Map(),
  };
}

function requestOf({ key, kind, minions, seconds, waitsForOffline }: Job, { box }: Site) {
  const calls = {
    light: ['log.warning', [`began ${key}`], {}],
    command: [
      'cmd.run',
      [`sh ${box.path('work.sh')} ${key} ${box.root}/{{grains.id}}/output ${seconds}`],
      { template: 'jinja' },
    ],
    state: ['state.apply', ['work'], { pillar: { key }, concurrent: true }],
  } as const;
  const [fun, args, kwargs] = calls[kind];
  const patience = waitsForOffline
    ? { timeout: 3600, wait_for_offline: MAX_WAIT_SECONDS }
    : { timeout: 1, gather_job_timeout: 1 };
  return { tgt: minions, tgt_type: 'list', fun, arg: packArguments([...args], dict(kwargs)), ...patience };
}

/** Publishes jobs as `salt` does, and notes what it is told. `next` gives a minion's next job, if any. */
export async function runJobs(site: Site, next: (id: string) => Job | undefined) {
  const jobs: Job[] = [];
  const client = new ResumingClient(await site.connect(), { reopen: () => site.connect(), seconds: 120, onLost() {} });

  async function run(job: Job) {
    jobs.push(job);
    job.sentAt = performance.now();
    try {
      const { jid, outcomes } = await client.run(requestOf(job, site));
      job.jid = jid;
      for await (const outcome of outcomes) job.told.set(outcome.id, { ...outcome, at: performance.now() });
    } catch (error) {
      if (job.jid || error.code !== 'store-failed') throw error;
      // The disk is full, or PostgreSQL is away. An operator would try again, and the first try must have done nothing.
      job.refusal = error.message;
      await new Promise((resolve) => setTimeout(resolve, 500));
      await run({ ...job, key: `${job.key}-again`, refusal: undefined });
    }
  }

  // Each minion has workers of its own, so that one that is away holds up no other.
  const work = async (id: string) => {
    for (let job; (job = next(id));) await run(job);
  };
  await Promise.all(MINION_IDS.flatMap((id) => Array.from({ length: AT_ONCE }, () => work(id))));
  return jobs;
}

/** Counts the events of each return, until `signal` aborts. Those that come while it reconnects are missed. */
export async function countReturnEvents(site: Site, counts: Map<string, number>, signal: AbortSignal) {
  while (!signal.aborted) {
    const client = await site.connect();
    try {
      for await (const { tag } of await client.listen('salt/job/*/ret/*', AbortSignal.any([signal])))
        counts.set(tag, (counts.get(tag) ?? 0) + 1);
    } catch (error) {
      if (error.code !== 'disconnected') throw error;
    }
    client.close();
  }
}
