import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { knownSecrets, messageOf, str, traverse, type Value, withSecrets } from '@salt-ts/core/internal';
import { announceJob } from '@salt-ts/modules/internal';
import { LIMITS, REQUESTS, Session, StreamLink } from '@salt-ts/transport/internal';
import { JOB_ENTRY } from '../job-entry.js';
import type { Minion } from '../minion.js';
import type { AskMaster } from '../remote/backend.js';
import { describeOrder, failedReturn, type JobReturn, type Order } from './order.js';
import type { Spool } from './spool.js';

export interface ChildSetting {
  readonly minion: Minion;
  readonly askMaster: AskMaster;
  readonly askDaemon: AskMaster;
  readonly spool: Spool;
  /** Whom the child dials if the daemon goes away under it. */
  readonly masters: readonly string[];
}

export interface ChildJob {
  readonly finished: Promise<JobReturn>;
  /** Whether it could finish without this process. */
  isBriefed(): boolean;
  /** Lets it exit. Until then it holds a copy of its return, which it sees to if this process ends. */
  release(): void;
}

/** Runs a job in a process of its own, which reaches the master and the minion's data through this one. */
export function startChild(order: Order, { minion, askMaster, askDaemon, spool, masters }: ChildSetting): ChildJob {
  const { config, log } = minion;
  const output = config.flag('daemon') ? 'ignore' : 'inherit';
  const child = spawn(process.execPath, [JOB_ENTRY, order.jid], { stdio: ['ignore', output, output, 'pipe'] });
  let withdraw = (): void => {};
  let release = (): void => {};
  let isBriefed = (): boolean => false;
  try {
    if (child.pid !== undefined) {
      child.on('exit', spool.mark(order.jid, child.pid));
      withdraw = announceJob(config.opts, describeOrder(order), child.pid);
    }
  } catch (error) {
    log.warning(`job ${order.jid} cannot be listed as running: ${messageOf(error)}`);
  }

  const finished = new Promise<JobReturn>((resolve) => {
    const settle = (result: JobReturn): void => {
      withdraw();
      resolve(result);
    };
    const ended = (how: string): void => settle(leftBehind(spool, order.jid) ?? failedReturn(order, `ERROR: ${how}`));
    child.on('error', (error) => ended(`the job's process could not start: ${error.message}`));
    child.on('exit', (code, signal) =>
      ended(signal ? `the job was ended by ${signal}` : `the job's process exited with ${code}`),
    );
    const pipe = child.stdio?.[3];
    if (!pipe) return;
    const session = new Session(new StreamLink(pipe as Socket, LIMITS.messageBytes));
    // It waits in the pipe while the process starts, so from here on the job does not need the daemon.
    const brief = async (): Promise<void> => {
      const { origin, schedule } = order;
      const surroundings = { opts: config.opts, grains: await minion.grains(), secrets: knownSecrets.all() };
      session.push('briefing', {
        order: { ...order },
        origin,
        schedule,
        ...surroundings,
        spool: spool.folder,
        masters,
      });
      isBriefed = () => (pipe as Socket).writableLength === 0;
    };
    brief().catch((error: unknown) => {
      ended(`the job's process could not be given its order: ${messageOf(error)}`);
      child.kill('SIGKILL');
    });
    session.onRequest(async (name, body: Value) => {
      switch (name) {
        case 'daemon.pillar':
          if (body === 'fresh') await minion.refreshPillar();
          return withSecrets(await minion.pillar(), knownSecrets);
        case 'daemon.refresh-grains':
          return minion.refreshGrains().then(() => null);
        case 'daemon.routine':
          return askDaemon(str(traverse(body, 'request') ?? ''), traverse(body, 'body') ?? null);
        case 'daemon.finished':
          settle(REQUESTS['job.return'].body(body, 'the return'));
          return new Promise<null>((done) => (release = () => done(null)));
        default:
          return askMaster(name, body);
      }
    });
  });
  return { finished, isBriefed: () => isBriefed(), release: () => release() };
}

/** A process that lost its pipe takes the daemon for gone, and spools its return. */
function leftBehind(spool: Spool, jid: string): JobReturn | undefined {
  try {
    return spool.read(jid);
  } catch {
    return undefined;
  }
}
