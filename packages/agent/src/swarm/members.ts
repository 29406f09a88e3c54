import { join } from 'node:path';
import { Config } from '@salt-ts/config/internal';
import { type Dict, loggerFrom, SaltError } from '@salt-ts/core/internal';
import { builtInModules, collectGrains } from '@salt-ts/modules/internal';
import { Agent } from '../agent.js';
import { mastersOf } from '../remote/masters.js';
import type { StandIn } from '../stand-in.js';
import type { Share, Tally } from './messages.js';

/** Thousands of minions share this host, so they have only functions that change nothing on it. */
const HARMLESS_MODULES = new Set(['test', 'match', 'mine', 'event']);
const HARMLESS_FUNCTIONS = new Set([
  ...['get', 'item', 'items', 'ls', 'has_value', 'equals'].map((name) => `grains.${name}`),
  ...['get', 'item', 'items', 'ls', 'keys', 'raw'].map((name) => `pillar.${name}`),
  'saltutil.refresh_pillar',
  'cp.list_master',
  'sys.list_functions',
]);

/** Making keys blocks the process, so with many more at once their handshakes would time out. */
const STARTING_AT_ONCE = 32;
const MOST_PROBLEMS = 20;

function isHarmless(name: string): boolean {
  const [module = '', member] = name.split('.');
  return member === undefined || HARMLESS_MODULES.has(module) || HARMLESS_FUNCTIONS.has(name);
}

const askDaemon = (): Promise<never> =>
  Promise.reject(new SaltError('refused', 'a minion of a swarm has no schedule and no beacons'));

/** The minions in one process of a swarm. */
export class Members {
  readonly #agents: Agent[] = [];
  readonly #problems = new Set<string>();
  #isStopped = false;

  async start({ opts, folder, ids }: Share): Promise<void> {
    const modules = builtInModules(isHarmless);
    const hostGrains = await collectGrains(opts);
    const waiting = ids.values();
    const startSome = async (): Promise<void> => {
      for (const id of waiting) {
        if (this.#isStopped) return;
        const [pkiDir, cachedir] = [join(folder, id, 'pki'), join(folder, id, 'cache')];
        const config = new Config(new Map(opts).set('id', id).set('pki_dir', pkiDir).set('cachedir', cachedir));
        await this.#add(config, { grains: grainsOf(id, hostGrains), modules });
      }
    };
    await Promise.all(Array.from({ length: STARTING_AT_ONCE }, startSome));
  }

  tally(): Tally {
    const problems = [...this.#problems];
    this.#problems.clear();
    return { connected: this.#agents.filter((agent) => agent.isConnected).length, problems };
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#agents.map((agent) => agent.stop()));
  }

  /** Resolves once the minion is connected, or has said why not. */
  #add(config: Config, standIn: StandIn): Promise<void> {
    return new Promise((resolve) => {
      const log = loggerFrom((level, message) => {
        if (!['warning', 'error', 'critical'].includes(level)) return;
        this.#note(config.text('id'), message);
        resolve();
      });
      const spool = join(config.text('cachedir'), 'spool');
      const agent = new Agent(config, log, mastersOf(config), spool, askDaemon, standIn);
      this.#agents.push(agent);
      void agent.ready.then(resolve);
    });
  }

  /** With its id and any jid left out, a problem that thousands have is one line. */
  #note(id: string, message: string): void {
    if (this.#problems.size < MOST_PROBLEMS) this.#problems.add(message.replaceAll(id, 'ID').replace(/\d{20}/g, 'JID'));
  }
}

function grainsOf(id: string, hostGrains: Dict): Dict {
  const grains = new Map(hostGrains).set('swarm', true);
  for (const name of ['id', 'host', 'nodename', 'fqdn', 'localhost']) grains.set(name, id);
  return grains;
}
