import { runSwarm } from '@salt-ts/agent/internal';
import { type Command, parseFlags, usageError } from '@salt-ts/config/internal';
import type { SaltError } from '@salt-ts/core/internal';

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

  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort());
  await runSwarm({ dir: flags.folder ?? 'salt-swarm', minions, prefix, processes, overrides }, stop.signal);
  return 0;
}
