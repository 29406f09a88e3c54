import { runCommand, usageError } from '@salt-ts/config/internal';
import { didYouMean, SALT_VERSION, VERSION } from '@salt-ts/core/internal';

interface Subcommand {
  readonly summary: string;
  readonly load: () => Promise<{ main: (argv: string[]) => Promise<number> }>;
}

const store = (): Promise<typeof import('../salt-ts/store.js')> => import('../salt-ts/store.js');

const SUBCOMMANDS = new Map<string, Subcommand>([
  ['completion', { summary: 'Print the script for shell completion.', load: () => import('../salt-ts/completion.js') }],
  ['lint', { summary: 'Check a state tree without applying it.', load: () => import('../salt-ts/lint.js') }],
  ['doctor', { summary: 'Tell what of a Salt installation works here.', load: () => import('../salt-ts/doctor.js') }],
  ['diff', { summary: 'Show what a change in git does to each minion.', load: () => import('../salt-ts/diff.js') }],
  ['graph', { summary: 'Draw the requisites between states.', load: () => import('../salt-ts/graph.js') }],
  ['explain', { summary: 'Trace a pillar key, a target or a state.', load: () => import('../salt-ts/explain.js') }],
  ['render', { summary: 'Show each stage of rendering a file.', load: () => import('../salt-ts/render.js') }],
  ['swarm', { summary: 'Load a master with simulated minions.', load: () => import('../salt-ts/swarm.js') }],
  ['backup', { summary: "Write a master's keys and store to one file.", load: async () => (await store()).backup }],
  ['restore', { summary: 'Put such a backup back.', load: async () => (await store()).restore }],
  ['move-store', { summary: "Move a master's store into PostgreSQL.", load: async () => (await store()).moveStore }],
  [
    'demo',
    {
      summary: 'Apply an example tree to a throw-away fleet on this machine.',
      load: () => import('../salt-ts/demo.js'),
    },
  ],
]);

function overview(): string {
  const lines = [...SUBCOMMANDS].map(([name, { summary }]) => `  ${name.padEnd(12)}${summary}`);
  return ['Usage: salt-ts <command> [options]', '', ...lines, '', 'Each command has its own --help.'].join('\n');
}

runCommand(async () => {
  const [name = '--help', ...argv] = process.argv.slice(2);
  const subcommand = SUBCOMMANDS.get(name);
  if (subcommand) return (await subcommand.load()).main(argv);
  if (!['-h', '--help', '--version'].includes(name)) {
    throw usageError('salt-ts', `there is no command "${name}"`, didYouMean(name, SUBCOMMANDS.keys()));
  }
  console.log(name === '--version' ? `salt-ts ${VERSION}, matching Salt ${SALT_VERSION}` : overview());
  return 0;
});
