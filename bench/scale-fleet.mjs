// One master with a swarm: logins, pings against the bare round, and a restart.
import assert from 'node:assert/strict';
import { median } from './measure.mjs';
import { startBarePeers } from './scale-bare.mjs';
import { secondsSince, until } from './scale-rig.mjs';

const WARM_UP_ROUNDS = 2;
const ROUNDS = 9;

export const PILLAR = {
  'pillar/top.sls': "base:\n  '*': [common]\n",
  'pillar/common.sls': 'name: {{ grains.id }}\nfamily: {{ grains.os_family }}\nntp: [ntp1.example, ntp2.example]\n',
};

export async function measureFleet(rig, minions) {
  await rig.startLoneMaster();
  for (const [name, text] of Object.entries(PILLAR)) rig.site.write(name, text);
  const starts = [];
  // With no key yet, the command does all but the job.
  for (let round = 0; round < ROUNDS; round++) starts.push((await rig.run('salt', '*', 'test.ping')).seconds);

  let peakSoFar = rig.master.watchMemory();
  const start = performance.now();
  const swarm = rig.startSwarm(minions);
  const allConnected = (from) =>
    swarm.isRunning() && rig.master.isRunning() && swarm.stdout.includes(` ${minions} of ${minions} connected`, from);
  await until('the swarm', () => allConnected(0));
  const joinSeconds = secondsSince(start);
  await rig.master.settle();
  const pings = await measurePings(rig, swarm, minions, median(starts));
  const steady = { megabytes: rig.master.megabytes, swarmMegabytes: swarm.megabytes };
  const peak = peakSoFar();

  await rig.master.stop();
  await until('the swarm to notice', () => swarm.stdout.endsWith(` 0 of ${minions} connected\n`));
  const [restart, printed] = [performance.now(), swarm.stdout.length];
  rig.master = await rig.startMaster();
  peakSoFar = rig.master.watchMemory();
  const commands = [];
  await until('the swarm to come back', async () => {
    commands.push((await rig.mustRun('salt', '--preview-target', '*')).seconds);
    return allConnected(printed);
  });
  const backSeconds = secondsSince(restart);
  await rig.master.settle();
  const restartCpu = rig.master.cpuSeconds;
  await ping(rig, minions);
  return {
    ...pings,
    ...steady,
    minions,
    joinSeconds,
    backSeconds,
    restartCpu,
    slowestCommand: Math.max(...commands),
    peakMegabytes: Math.max(peak, peakSoFar()),
  };
}

export async function ping(rig, minions) {
  const { stdout, seconds } = await rig.mustRun('salt', '*', 'test.ping');
  assert.equal(new Set(stdout.match(/^swarm-\d+:\n +True$/gm)).size, minions);
  return seconds;
}

/** The two kinds of round take turns, so that whatever else the machine does slows both. */
async function measurePings(rig, swarm, minions, startSeconds) {
  const bare = await startBarePeers(minions, Number(/Processes: (\d+)/.exec(swarm.stdout)[1]));
  try {
    const rounds = [];
    for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      const [bareSeconds, cpuBefore] = [await bare.round(), rig.master.cpuSeconds];
      const seconds = (await ping(rig, minions)) - startSeconds;
      // The last confirmations must not slow the next bare round.
      await Promise.all([rig.master.settle(0.2), swarm.settle(0.2)]);
      if (round >= WARM_UP_ROUNDS) rounds.push({ bareSeconds, seconds, cpu: rig.master.cpuSeconds - cpuBefore });
    }
    const middle = (key) => median(rounds.map((round) => round[key]));
    const [bareSeconds, pingSeconds] = [middle('bareSeconds'), middle('seconds')];
    return { bareSeconds, pingSeconds, timesBare: pingSeconds / bareSeconds, pingCpu: middle('cpu') };
  } finally {
    await bare.stop();
  }
}
