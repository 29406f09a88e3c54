// Three masters on one PostgreSQL with a swarm behind HAProxy: logins, pings, a master's death, and a large return.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from './measure.mjs';
import { measureReturn } from './scale-bulk.mjs';
import { PILLAR, ping } from './scale-fleet.mjs';
import { secondsSince, until } from './scale-rig.mjs';
import { startBalancer, startPostgres } from './scale-servers.mjs';

const NAMES = ['master', 'second', 'third'];
const WARM_UP_ROUNDS = 2;
const ROUNDS = 5;
const JOB_SECONDS = 5;

export async function measureCluster(rig, minions) {
  for (const [name, text] of Object.entries(PILLAR)) rig.site.write(name, text);
  const postgres = await startPostgres(rig);
  const { masters, ports } = await startMasters(rig, postgres.url);
  rig.port = await startBalancer(rig, ports, minions);
  const starts = [];
  for (let round = 0; round < ROUNDS; round++) starts.push((await rig.run('salt', '*', 'test.ping')).seconds);

  const peaks = masters.map((master) => master.watchMemory());
  const start = performance.now();
  const swarm = rig.startSwarm(minions);
  await until('the swarm', () => swarm.isRunning() && swarm.stdout.endsWith(` ${minions} of ${minions} connected\n`));
  const joinSeconds = secondsSince(start);
  await Promise.all(masters.map((master) => master.settle()));

  const rounds = [];
  const cpuOfMasters = () => masters.reduce((sum, master) => sum + master.cpuSeconds, 0);
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    const before = { masters: cpuOfMasters(), database: postgres.cpuSeconds };
    const seconds = (await ping(rig, minions)) - median(starts);
    await Promise.all([...masters, swarm].map((program) => program.settle(0.2)));
    rounds.push({ seconds, masters: cpuOfMasters() - before.masters, database: postgres.cpuSeconds - before.database });
  }
  const middle = (key) => median(rounds.slice(WARM_UP_ROUNDS).map((round) => round[key]));

  const death = await measureDeath(rig, masters[2], swarm, minions);
  await ping(rig, minions);
  const peakMegabytes = Math.max(...peaks.map((peak) => peak()));
  await swarm.stop();
  await rig.startMinion(ports[1]);
  const largeReturn = await measureReturn(rig, { near: masters[0], far: masters[1] }, 50);
  const pings = { pingSeconds: middle('seconds'), pingCpu: middle('masters'), databaseCpu: middle('database') };
  return { minions, joinSeconds, ...pings, ...death, peakMegabytes, largeReturn };
}

async function startMasters(rig, url) {
  const [masters, ports] = [[], []];
  const keyOf = (name) => `${rig.site.root}/${name}/etc/salt/pki/master/master.pem`;
  for (const name of NAMES) {
    ports.push(await rig.planMaster(name, { cluster_store: url }));
    if (name !== NAMES[0]) fs.cpSync(keyOf(NAMES[0]), keyOf(name));
    masters.push(await rig.startMaster(name));
  }
  return { masters, ports };
}

/** Kills a master while every minion runs a job. Both times count from the kill. */
async function measureDeath(rig, victim, swarm, minions) {
  const job = rig.mustRun('salt', '*', 'test.sleep', `${JOB_SECONDS}`);
  await sleep((JOB_SECONDS * 1000) / 2);
  const [killed, printed] = [performance.now(), swarm.stdout.length];
  process.kill(-victim.child.pid, 'SIGKILL');
  const isBack = () => swarm.isRunning() && swarm.stdout.includes(` ${minions} of ${minions} connected`, printed);
  const [backSeconds, jobSeconds] = await Promise.all([
    until('the swarm to come back', isBack).then(() => secondsSince(killed)),
    job.then(({ stdout }) => {
      assert.equal(new Set(stdout.match(/^swarm-\d+:\n +True$/gm)).size, minions);
      return secondsSince(killed);
    }),
  ]);
  return { backSeconds, jobSeconds };
}
