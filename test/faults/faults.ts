import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_PROTOCOL_VERSION, socketAddress } from '../../packages/client/src/internal.js';
import { dict } from '../../packages/core/src/internal.js';
import { LIMITS, Session, StreamLink } from '../../packages/transport/src/internal.js';
import { run } from '../support/sandbox.js';
import { type Host, signalIfAlive } from './host.js';
import type { Random } from './random.js';
import type { Relay, Tampering } from './relay.js';
import { type Site, within } from './site.js';

/** What was done to the minions, which alone can excuse a job that has no return of its own. */
export class Harm {
  readonly stops: { id: string; from: number; until: number }[] = [];
  /** These three hold `ID/JID`. */
  readonly killedJobs = new Set<string>();
  readonly truncatedReturns = new Set<string>();
  /** On disk when the minion was killed, so nothing excuses their loss. */
  readonly spooledReturns = new Set<string>();
  readonly fullDisks: { id: string; from: number; until: number }[] = [];
}

export interface Scene {
  site: Site;
  master: Host;
  minion: Host;
  relay: Relay;
  random: Random;
  harm: Harm;
}

export interface Fault {
  /** Two faults that need the same part take turns. Any others overlap. */
  needs: ('master' | 'master disk' | 'master link' | 'database' | 'daemon' | 'disk' | 'link')[];
  /** Resolves once it is over, to false if it found nothing to strike. */
  strike(scene: Scene): Promise<unknown>;
}

const HOUR = 3600;
const CACHE = 'var/cache/salt/minion';
export const aWhile = (random: Random) => sleep(random.between(200, 2000));
const namesIn = (folder: string) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);
const spooled = (minion: Host) => namesIn(minion.path(`${CACHE}/spool`)).filter((name) => /^\d{20}$/.test(name));
/** The jobs that have a process, by the marks that the daemon leaves. */
const processesOf = (minion: Host) =>
  namesIn(minion.path(`${CACHE}/spool`)).flatMap((name) => {
    const [, jid, pid] = /^(\d{20})\.(\d+)-/.exec(name) ?? [];
    return jid ? { job: `${minion.name}/${jid}`, pid: Number(pid) } : [];
  });

/** Returns stay on disk only while they cannot be sent, so this keeps a job from its master. */
async function withUnsentReturn({ minion, relay }: Scene, meanwhile: () => Promise<unknown>) {
  if (!(await within(20_000, () => processesOf(minion).length > 0))) return false;
  const { reset } = relay.halfOpen('master');
  const isUnsent = await within(20_000, () => spooled(minion).length > 0 || processesOf(minion).length === 0);
  return Promise.resolve(isUnsent && spooled(minion).length > 0 ? meanwhile() : false).finally(reset);
}

export async function restartMaster({ site, master, random }: Scene, signal: NodeJS.Signals) {
  await master.stop(signal, signal === 'SIGKILL');
  await sleep(random.below(500));
  master.start();
  (await site.connect(master)).close();
}

async function restartMinion({ minion, random, harm }: Scene, signal: NodeJS.Signals, how: 'host' | 'daemon') {
  const from = performance.now();
  await minion.stop(signal, how === 'host');
  harm.stops.push({ id: minion.name, from, until: performance.now() });
  for (const jid of spooled(minion)) harm.spooledReturns.add(`${minion.name}/${jid}`);
  if (how === 'host') for (const { job } of processesOf(minion)) harm.killedJobs.add(job);
  await sleep(random.below(1000));
  minion.start();
}

async function withFullDisk(host: Host, harm: Harm, meanwhile: () => Promise<unknown>) {
  const span = { id: host.name, from: performance.now(), until: Infinity };
  harm.fullDisks.push(span);
  host.fillDisk();
  const topUp = setInterval(() => host.fillDisk(), 20);
  try {
    return await meanwhile();
  } finally {
    clearInterval(topUp);
    host.freeDisk();
    span.until = performance.now();
  }
}

/** SQLite reuses the room of its journal, so a full disk shows only once that is used up. */
async function writeUntilRefused(site: Site) {
  const ballast = { tgt: 'm1', tgt_type: 'glob', fun: 'test.arg_type', arg: ['x'.repeat(50_000)] };
  const client = await site.connect();
  try {
    for (let count = 0; count < 400; count++) await client.ask('job.publish', ballast);
    return false;
  } catch (error) {
    return error.code === 'store-failed';
  } finally {
    client.close();
  }
}

function truncate(path: string, random: Random) {
  try {
    const stats = fs.statSync(path);
    if (!stats.isFile() || stats.size === 0) return false;
    fs.truncateSync(path, random.below(stats.size));
    return true;
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    return false;
  }
}

const spoilFrame = (how: Tampering): Fault => ({
  needs: ['link'],
  async strike({ relay, random }) {
    let isDone = false;
    const callOff = relay.tamper(how, random.pick(['up', 'down'] as const), () => (isDone = true));
    await within(5000, () => isDone);
    callOff();
    return isDone;
  },
});

export const freezeMaster = (pause: typeof aWhile): Fault => ({
  needs: ['master'],
  async strike({ master, random }) {
    master.signal('SIGSTOP');
    await pause(random);
    master.signal('SIGCONT');
  },
});

export const FAULTS: Record<string, Fault> = {
  'master killed': { needs: ['master'], strike: (scene) => restartMaster(scene, 'SIGKILL') },
  'master restarted': { needs: ['master'], strike: (scene) => restartMaster(scene, 'SIGTERM') },
  'master killed after salt-key': {
    needs: ['master', 'master link', 'database'],
    async strike(scene) {
      const { master, site } = scene;
      const saltKey = (...args: string[]) => run('salt-key', ['-c', master.path('etc'), '-y', ...args]);
      const id = `new-${scene.random.below(1e9)}`;
      await site.addPendingKey(id);
      const accepted = await saltKey('-a', id);
      await restartMaster(scene, 'SIGKILL');
      if (accepted.code === 0 && !(await saltKey('-l', 'accepted')).stdout.includes(id))
        throw new Error(`the key ${id} was accepted, and is no longer`);
      return accepted.code === 0;
    },
  },
  'master frozen': freezeMaster(aWhile),
  'minion killed with its jobs': { needs: ['daemon'], strike: (scene) => restartMinion(scene, 'SIGKILL', 'host') },
  'minion daemon killed': { needs: ['daemon'], strike: (scene) => restartMinion(scene, 'SIGKILL', 'daemon') },
  'minion daemon restarted': { needs: ['daemon'], strike: (scene) => restartMinion(scene, 'SIGTERM', 'daemon') },
  'minion killed with returns unsent': {
    needs: ['daemon'],
    strike: (scene) => withUnsentReturn(scene, () => restartMinion(scene, 'SIGKILL', 'host')),
  },
  'job process killed': {
    needs: [],
    async strike({ site, random, harm }) {
      const killOne = () => {
        const jobs = Object.values(site.minions).flatMap(processesOf);
        if (jobs.length === 0) return false;
        const { job, pid } = random.pick(jobs);
        return signalIfAlive(pid, 'SIGKILL') && harm.killedJobs.add(job);
      };
      return Boolean(await within(5000, killOne));
    },
  },
  'link cut': {
    needs: ['link'],
    async strike({ minion, relay, random }) {
      minion.setLink('down');
      await aWhile(random);
      if (random.percent(50)) relay.reset();
      minion.setLink('up');
    },
  },
  'link half-open': {
    needs: ['link'],
    async strike({ relay, random }) {
      const { otherSides, reset } = relay.halfOpen(random.pick(['minion', 'master'] as const));
      await aWhile(random);
      reset();
      return otherSides.length > 0;
    },
  },
  'link delayed': {
    needs: ['link'],
    async strike({ relay, random }) {
      relay.delayMs = random.between(100, 1500);
      await aWhile(random);
      relay.delayMs = 0;
    },
  },
  'frame truncated': spoilFrame('truncated'),
  'frame oversized': spoilFrame('oversized'),
  'frame replayed': spoilFrame('replayed'),
  'frame out of order': spoilFrame('reordered'),
  "master's disk full": {
    needs: ['master disk'],
    strike: ({ site, master, random, harm }) =>
      withFullDisk(master, harm, async () => {
        const isRefused = await writeUntilRefused(site);
        await aWhile(random);
        return isRefused;
      }),
  },
  "minion's disk full": {
    needs: ['disk'],
    strike: ({ minion, random, harm }) => withFullDisk(minion, harm, () => aWhile(random)),
  },
  "minion's disk full, and its daemon killed": {
    needs: ['daemon', 'disk'],
    strike: (scene) =>
      withFullDisk(scene.minion, scene.harm, async () => {
        await aWhile(scene.random);
        await restartMinion(scene, 'SIGKILL', 'daemon');
        await aWhile(scene.random);
      }),
  },
  'cache files truncated': {
    needs: ['daemon'],
    strike: (scene) =>
      withUnsentReturn(scene, async () => {
        const { minion, random, harm } = scene;
        for (const folder of ['spool', 'running', 'files/base'])
          for (const name of namesIn(minion.path(`${CACHE}/${folder}`)))
            if (truncate(minion.path(`${CACHE}/${folder}/${name}`), random))
              harm.truncatedReturns.add(`${minion.name}/${name}`);
      }),
  },
  "master's clock skewed": {
    needs: [],
    // Further than this, and jobs would rightly leave the cache for their age.
    strike: async ({ master, random }) => master.setClock(random.between(-11 * HOUR, 11 * HOUR)),
  },
  "minion's clock skewed": {
    needs: [],
    strike: async ({ minion, random }) => minion.setClock(random.between(-10_000 * HOUR, 10_000 * HOUR)),
  },
  'event listener stalled': {
    needs: [],
    async strike({ site }) {
      const client = await site.connect();
      const socket = net.connect(socketAddress(site.masters[0].path('sock'), 'operators'));
      const session = new Session(new StreamLink(socket, LIMITS.messageBytes));
      session.onMessage(() => {});
      try {
        await session.request('hello', { version: LOCAL_PROTOCOL_VERSION, user: 'stalled' });
        await session.request('events.listen', { tagmatch: '*', stream: 0 });
        socket.pause();
        // More than the socket holds.
        await client.ask('runner.call', { fun: 'event.send', arg: ['ballast', dict({ text: 'x'.repeat(2 ** 20) })] });
        await sleep(LIMITS.listenerStallMs);
        return true;
      } catch (error) {
        if (error.code !== 'disconnected' && error.code !== 'store-failed') throw error;
        return false;
      } finally {
        socket.destroy();
        client.close();
      }
    },
  },
};

/** Only the heartbeat ends this one, so a short run has no time for it. */
export const SILENCE: Fault = {
  needs: ['link'],
  async strike({ relay }) {
    const { otherSides } = relay.halfOpen('master');
    await Promise.all(
      otherSides.filter((socket) => !socket.closed).map((socket) => once(socket, 'close').catch(() => {})),
    );
    return otherSides.length > 0;
  },
};
