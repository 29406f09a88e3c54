import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Swarm } from '@salt-ts/agent/internal';
import { type Command, loadConfig, parseFlags, usageError } from '@salt-ts/config/internal';
import { dict, messageOf, printable, SaltError } from '@salt-ts/core/internal';

const REPORT_MS = 500;
const MOST_MINIONS = 1_000_000;

const COMMAND = {
  name: 'salt-ts swarm',
  usage: '--master <host> [options]',
  summary: 'Connect simulated minions to a master of yours, to see what it can carry. Ctrl-C stops them.',
  flags: {
    master: { names: ['--master'], type: 'text', sets: 'master', doc: 'The master, as host or host:port.' },
    minions: { names: ['-n', '--minions'], type: 'number', doc: 'How many. Default: 100.' },
    prefix: { names: ['--prefix'], type: 'text', doc: 'What their ids start with. Default: swarm-.' },
    folder: { names: ['--dir'], type: 'text', doc: 'Where they keep their keys and returns. Default: ./salt-swarm.' },
    processes: { names: ['--processes'], type: 'number', doc: 'How many processes they share.' },
    transport: {
      names: ['--transport'],
      type: 'text',
      sets: 'transport',
      choices: ['zeromq', 'tcp'],
      doc: "The master's transport. Default: zeromq.",
    },
  },
} as const satisfies Command;

export async function main(argv: string[]): Promise<number> {
  const { flags, positionals, overrides } = await parseFlags(COMMAND, argv);
  const { minions = 100, prefix = 'swarm-', processes } = flags;
  const misuse = (message: string): SaltError => usageError(COMMAND.name, message);
  if (positionals.length > 0) throw misuse(`"${positionals[0]}" is not a flag`);
  if (!flags.master) throw misuse('--master must name the master to load');
  for (const [name, count = 1] of Object.entries({ minions, processes })) {
    if (!Number.isInteger(count) || count < 1 || count > MOST_MINIONS)
      throw misuse(`--${name} must be a whole number from 1 to ${MOST_MINIONS}`);
  }
  if (!/^\w[\w.-]{0,99}$/.test(prefix)) throw misuse('--prefix may hold only letters, digits, "_", "." and "-"');

  const folder = makeFolder(resolve(flags.folder ?? 'salt-swarm'));
  const ids = Array.from({ length: minions }, (_, index) => `${prefix}${String(index + 1).padStart(5, '0')}`);
  const own = dict({ root_dir: folder, id: prefix, file_client: 'remote' });
  const config = await loadConfig('minion', { configDir: folder, overrides: new Map([...overrides, ...own]) });
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort());
  const swarm = new Swarm(config, { folder, ids, processes });
  try {
    console.log(`Minions: ${ids[0]} to ${ids.at(-1)}. Processes: ${swarm.processes}. Keys: ${folder}`);
    await report(swarm, minions, stop.signal);
    return 0;
  } finally {
    await swarm.stop();
  }
}

function makeFolder(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  } catch (error) {
    throw new SaltError('swarm-failed', `cannot make the swarm's folder: ${messageOf(error)}`, { help: 'see --dir' });
  }
}

/** Prints each change in how many are connected, and each problem once until all are connected again. */
async function report(swarm: Swarm, minions: number, signal: AbortSignal): Promise<void> {
  const started = performance.now();
  const told = new Set<string>();
  for (let before = 0; !signal.aborted; await sleep(REPORT_MS, undefined, { signal }).catch(() => {})) {
    const { connected, problems } = await swarm.tally();
    for (const problem of problems) {
      if (!told.has(problem)) console.error(`warning: ${printable(problem)}`);
      told.add(problem);
    }
    if (connected === before) continue;
    before = connected;
    if (connected === minions) told.clear();
    console.log(`${((performance.now() - started) / 1000).toFixed(1)} s: ${connected} of ${minions} connected`);
  }
}
