import { test, type TestContext } from 'vitest';
import { hasPostgres } from '../support/postgres.js';
import { clusterFaults } from './cluster-faults.js';
import { Database } from './database.js';
import { FAULTS } from './faults.js';
import { Injector } from './injector.js';
import { Random } from './random.js';
import type { Transport } from './relay.js';
import { MINION_IDS, Site, within } from './site.js';
import { judge } from './verdict.js';
import { countReturnEvents, planJob, runJobs } from './workload.js';

const TRANSPORTS: Transport[] = ['zeromq', 'tcp'];

function setting(name: string, fallback: number) {
  const value = Number(process.env[name] ?? fallback);
  if (!Number.isSafeInteger(value) || value < 0) throw new Error(`${name} must be a whole number`);
  return value;
}

const SEED = setting('FAULTS_SEED', 1);

/** The work of one of several runs that share it. By default, each kind of fault strikes once in each. */
const shareOf = (runs: number, kinds: number) => ({
  jobs: Math.ceil(setting('FAULTS_JOBS', 400 * runs) / runs),
  faults: Math.ceil(setting('FAULTS_COUNT', kinds * runs) / runs),
});

/** Longer than it takes the heartbeat to end a silent link. */
const STUCK_MS = 150_000;

const timeOf = (jid: string) => Date.parse(jid.replace(/^(....)(..)(..)(..)(..)(..).*/, '$1-$2-$3T$4:$5:$6Z'));

/** Keeps jobs coming until enough have run and the last fault is over. */
async function runAmidFaults(
  site: Site,
  injector: Injector,
  random: Random,
  { jobs, faults }: ReturnType<typeof shareOf>,
) {
  const planned = new Map<string, number>();
  let [total, faultDueAt, movedAt] = [0, jobs / (faults + 1), performance.now()];
  const running = runJobs(site, (id) => {
    movedAt = performance.now();
    if (total >= jobs && injector.left === 0 && !injector.isBusy) return undefined;
    if (++total >= faultDueAt && injector.startNext()) faultDueAt += jobs / (faults + 1);
    planned.set(id, (planned.get(id) ?? 0) + 1);
    return planJob(random, id, Number(planned.get(id)));
  });
  let watchdog: NodeJS.Timeout | undefined;
  const stuck = new Promise<never>((_resolve, reject) => {
    watchdog = setInterval(() => {
      const crashes = site.hosts.flatMap((host) => host.crashes);
      if (crashes.length > 0) reject(new Error(crashes.join('; ')));
      if (performance.now() - movedAt > STUCK_MS) reject(new Error(`jobs are stuck, after ${total}`));
    }, 1000);
  });
  return Promise.race([running, stuck]).finally(() => clearInterval(watchdog));
}

async function expectPromiseKept(context: TestContext, transport: Transport, database?: Database) {
  const { expect } = context;
  const name = database ? `a cluster over ${transport}` : transport;
  const kinds = database ? clusterFaults(database) : FAULTS;
  const kindCount = Object.keys(kinds).length;
  const share = shareOf(database ? 1 : TRANSPORTS.length, kindCount);
  const random = new Random(`${SEED}/${name}`);
  const site = new Site(transport, `10.${database ? 3 : TRANSPORTS.indexOf(transport) + 1}`, database);
  console.log(`${name}: seed ${SEED}, in ${site.box.root}, which stays if the run fails`);
  let hasPassed = false;
  context.onTestFinished(async () => {
    await site.stop();
    if (hasPassed) site.box.remove();
  });
  await site.start();

  const injector = new Injector(site, random.branch('faults'), kinds, share.faults);
  const [events, listening] = [new Map<string, number>(), new AbortController()];
  const listener = countReturnEvents(site, events, listening.signal);
  const jobs = await runAmidFaults(site, injector, random.branch('jobs'), share).finally(() => listening.abort());
  await listener;

  const store = await site.openStore();
  const isSettled = async () => (await Promise.all(MINION_IDS.map((id) => store.openJobs(id)))).flat().length === 0;
  await within(STUCK_MS, isSettled);
  await Promise.all(site.masters.map((master) => master.stop('SIGKILL', true)));
  const { fates, breaches } = await judge(site, store, jobs, injector.harm);
  await store.close();

  const faults = Object.values(injector.struck).reduce((sum, count) => sum + count, 0);
  const published = jobs.filter(({ jid }) => jid).length;
  console.log(`${name}: ${published} jobs, ${faults} faults`, injector.struck, fates);
  expect(breaches).toEqual([]);
  expect([...events].filter(([, count]) => count > 1)).toEqual([]);
  expect(Math.min(events.size, fates.returned)).toBeGreaterThan(share.jobs / 2);
  expect(Object.keys(injector.struck).length).toBeGreaterThanOrEqual(Math.min(share.faults, kindCount));
  // A jid is the master's time, so this shows that the skew reached it.
  const skews = jobs.flatMap(({ jid, sentAt }) => (jid ? timeOf(jid) - performance.timeOrigin - Number(sentAt) : []));
  if (!database && injector.struck["master's clock skewed"] > 1)
    expect(skews.some((ms) => Math.abs(ms) > STUCK_MS)).toBe(true);
  hasPassed = true;
}

test.concurrent.for(TRANSPORTS)('on one master over %s, no job is lost and none runs twice', (transport, context) =>
  expectPromiseKept(context, transport),
);

test.skipIf(!hasPostgres)('on a cluster, no job is lost and none runs twice', async (context) =>
  expectPromiseKept(context, TRANSPORTS[(SEED + 1) % TRANSPORTS.length], await Database.start()),
);
