import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { availableParallelism } from 'node:os';
import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import { LIMITS, openFileLimit, Session, StreamLink } from '@salt-ts/transport/internal';
import { SWARM_ENTRY } from '../swarm-entry.js';
import { type Share, type Tally, TALLY } from './messages.js';

/** Two connections, and a return on its way to disk. */
const FILES_PER_MINION = 3;
const SPARE_FILES = 100;
/** More would hold each other's logins up. */
const MOST_PER_PROCESS = 5000;
const FEWEST_WORTH_A_PROCESS = 400;

export interface SwarmPlan {
  readonly folder: string;
  readonly ids: readonly string[];
  /** By default, as many as the processors can use and the limit on open files needs. */
  readonly processes: number | undefined;
}

/** Minions by the thousand, in a few processes. All have the settings of `config`, apart from their id and folders. */
export class Swarm {
  readonly #children: { readonly session: Session; readonly ended: Promise<unknown> }[];
  #failure: unknown;

  constructor(config: Config, { folder, ids, processes }: SwarmPlan) {
    const count = processCount(ids.length, processes);
    this.#children = Array.from({ length: count }, (_, index) => {
      const child = spawn(process.execPath, [SWARM_ENTRY], { stdio: ['ignore', 'inherit', 'inherit', 'pipe'] });
      const session = new Session(new StreamLink(child.stdio[3] as Socket, LIMITS.messageBytes));
      const share: Share = { opts: config.opts, folder, ids: ids.filter((_id, at) => at % count === index) };
      const fail = (error: unknown): unknown => (this.#failure ??= error);
      session.onClose(() => fail(new SaltError('swarm-failed', `process ${child.pid} of the swarm has ended`)));
      session.request('start', share).catch(fail);
      return { session, ended: once(child, 'exit').catch(fail) };
    });
  }

  get processes(): number {
    return this.#children.length;
  }

  /** Rejects once a process has failed. */
  async tally(): Promise<Tally> {
    const replies = await Promise.all(this.#children.map(({ session }) => session.request('tally').catch(() => null)));
    if (this.#failure) throw this.#failure as Error;
    const tallies = replies.map((reply) => TALLY(reply, 'the tally'));
    return {
      connected: tallies.reduce((sum, { connected }) => sum + connected, 0),
      problems: tallies.flatMap(({ problems }) => problems),
    };
  }

  async stop(): Promise<void> {
    for (const { session } of this.#children) session.close();
    await Promise.all(this.#children.map(({ ended }) => ended));
  }
}

function processCount(minions: number, wanted: number | undefined): number {
  const most = Math.max(1, Math.min(MOST_PER_PROCESS, Math.floor((openFileLimit() - SPARE_FILES) / FILES_PER_MINION)));
  const needed = Math.ceil(minions / most);
  if (wanted !== undefined && wanted < needed) {
    throw new SaltError('usage', `${minions} minions need ${needed} processes, since one can hold ${most}`, {
      help: 'raise --processes, or leave it out',
    });
  }
  const useful = Math.min(availableParallelism(), Math.ceil(minions / FEWEST_WORTH_A_PROCESS));
  return Math.min(minions, wanted ?? Math.max(needed, useful));
}
