import { test } from 'vitest';
import { SqliteStore } from '../../packages/control-plane/src/store/sqlite-store.js';
import { FAULTS } from './faults.js';
import { Injector } from './injector.js';
import { Random } from './random.js';
import type { Transport } from './relay.js';
import { MINION_IDS, Site, within } from './site.js';
import { judge } from './verdict.js';
import { countReturnEvents, planJob, runJobs } from './workload.js';

const TRANSPORTS: Transport[] = ['zeromq', 'tcp'];
const KINDS = Object.keys(FAULTS);

function setting(name: string, fallback: number) {
  const value = Number(process.env[name] ?? fallback);
  if (!Number.isSafeInteger(value) || value < 0) throw new Error(`${name} must be a whole number`);
  return value;
}

const SEED = setting('FAULTS_SEED', 1);
// The transports share the work.
const JOBS = Math.ceil(setting('FAULTS_JOBS', 800) / TRANSPORTS.length);
const FAULT_COUNT = Math.ceil(setting('FAULTS_COUNT', KINDS.length * TRANSPORTS.length) / TRANSPORTS.length);
/** Longer than it takes the heartbeat to end a silent link. */
const STUCK_MS = 150_000;

const timeOf = (jid: string) => Date.parse(jid.replace(/^(....)(..)(..)(..)(..)(..).*/, '$1-$2-$3T$4:$5:$6Z'));

/** Keeps jobs coming until enough have run and the last fault is over. */
async function runAmidFaults(site: Site, injector: Injector, random: Random) {
  const planned = new Map<string, number>();
  let [total, faultDueAt, movedAt] = [0, JOBS / (FAULT_COUNT + 1), performance.now()];
  const running = runJobs(site, (id) => {
    movedAt = performance.now();
    if (total >= JOBS && injector.left === 0 && !injector.isBusy) return undefined;
    if (++total >= faultDueAt && injector.startNext()) faultDueAt += JOBS / (FAULT_COUNT + 1);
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

test.concurrent.for(TRANSPORTS)('over %s, no job is lost and none runs twice', async (transport, context) => {
  const { expect } = context;
  const random = new Random(`${SEED}/${transport}`);
  const site = new Site(transport, `10.${TRANSPORTS.indexOf(transport) + 1}`);
  console.log(`${transport}: seed ${SEED}, in ${site.box.root}, which stays if the run fails`);
  let hasPassed = false;
  context.onTestFinished(async () => {
    await site.stop();
    if (hasPassed) site.box.remove();
  });
  await site.start();

  const injector = new Injector(site, random.branch('faults'), FAULT_COUNT);
  const [events, listening] = [new Map<string, number>(), new AbortController()];
  const listener = countReturnEvents(site, events, listening.signal);
  const jobs = await runAmidFaults(site, injector, random.branch('jobs')).finally(() => listening.abort());
  await listener;

  const store = new SqliteStore(site.master.path('var/cache/salt/master/master.db'));
  const isSettled = async () => (await Promise.all(MINION_IDS.map((id) => store.openJobs(id)))).flat().length === 0;
  await within(STUCK_MS, isSettled);
  await site.master.stop('SIGKILL', true);
  const { fates, breaches } = await judge(site, store, jobs, injector.harm);
  await store.close();

  const faults = Object.values(injector.struck).reduce((sum, count) => sum + count, 0);
  const published = jobs.filter(({ jid }) => jid).length;
  console.log(`${transport}: ${published} jobs, ${faults} faults`, injector.struck, fates);
  expect(breaches).toEqual([]);
  expect([...events].filter(([, count]) => count > 1)).toEqual([]);
  expect(Math.min(events.size, fates.returned)).toBeGreaterThan(JOBS / 2);
  expect(Object.keys(injector.struck).length).toBeGreaterThanOrEqual(Math.min(FAULT_COUNT, KINDS.length));
  // A jid is the master's time, so this shows that the skew reached it.
  const skews = jobs.flatMap(({ jid, sentAt }) => (jid ? timeOf(jid) - performance.timeOrigin - Number(sentAt) : []));
  if (injector.struck["master's clock skewed"] > 1) expect(skews.some((ms) => Math.abs(ms) > STUCK_MS)).toBe(true);
  hasPassed = true;
});
