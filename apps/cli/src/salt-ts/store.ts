import { COMMON_FLAGS, type Config, loadConfig, parseFlags, usageError } from '@salt-ts/config/internal';
import { backUp, moveToPostgres, restoreBackup, type Transfer } from '@salt-ts/control-plane/internal';
import { printableLine } from '@salt-ts/core/internal';

interface Subcommand {
  main(argv: string[]): Promise<number>;
}

const COUNTED = [
  ['keys', 'keys'],
  ['jobs', 'jobs'],
  ['minions', "minions' data"],
  ['mine', 'mine entries'],
  ['tokens', 'tokens'],
] as const;

function subcommand(
  about: { name: string; summary: string; takesFile: boolean; force: string },
  work: (config: Config, force: boolean, file: string) => Promise<Transfer>,
): Subcommand {
  const command = {
    name: `salt-ts ${about.name}`,
    usage: about.takesFile ? '[options] FILE' : '[options]',
    summary: about.summary,
    flags: { configDir: COMMON_FLAGS.configDir, force: { names: ['--force'], type: 'switch', doc: about.force } },
  } as const;
  return {
    async main(argv) {
      const { flags, positionals } = await parseFlags(command, argv);
      if (positionals.length !== Number(about.takesFile))
        throw usageError(command.name, about.takesFile ? 'give one file' : 'this takes no argument');
      const config = await loadConfig('master', { configDir: flags.configDir });
      const { from, to, counts, renamed } = await work(config, flags.force, positionals[0] ?? '');
      const lines = [
        `Copied from ${from} to ${to}:`,
        ...COUNTED.map(([kind, name]) => `  ${name}: ${counts.get(kind) ?? 0}`),
        ...renamed.map((path) => `A file that was in the way is now ${path}.`),
      ];
      console.log(lines.map(printableLine).join('\n'));
      return 0;
    },
  };
}

export const backup: Subcommand = subcommand(
  {
    name: 'backup',
    summary:
      "Write a master's own key, minions' keys, jobs, minion data, mine and tokens to one file. It may be running.",
    takesFile: true,
    force: 'Replace the file.',
  },
  backUp,
);

export const restore: Subcommand = subcommand(
  {
    name: 'restore',
    summary: 'Put a backup into the store that the config names. Stop the master first, and in a cluster all of them.',
    takesFile: true,
    force: 'Replace the keys and jobs that are there.',
  },
  restoreBackup,
);

export const moveStore: Subcommand = subcommand(
  {
    name: 'move-store',
    summary: "Copy a stopped master's keys, tokens and master.db into the PostgreSQL that cluster_store names.",
    takesFile: false,
    force: 'Replace the keys and jobs that PostgreSQL has.',
  },
  moveToPostgres,
);
