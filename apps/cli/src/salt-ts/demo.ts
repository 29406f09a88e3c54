import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { parseFlags } from '@salt-ts/config/internal';
import { DemoFleet } from './demo-fleet.js';

const ROLES = new Map([
  ['web1', 'web'],
  ['db1', 'database'],
]);

const namesEveryMinion = (output: string | undefined): boolean => [...ROLES.keys()].every((id) => output?.includes(id));

async function tour(fleet: DemoFleet): Promise<void> {
  const step = async (why: string, ...argv: string[]): Promise<void> => {
    console.log(`\n# ${why}\n$ ${argv.map((word) => (word === '*' ? "'*'" : word)).join(' ')}`);
    await fleet.show(argv);
  };
  console.log(`Starting a master and two minions in ${fleet.root}`);
  // The bundler makes this chunk from examples/demo.
  const tree = createRequire(import.meta.url)('./demo-tree.js') as Record<string, string>;
  for (const [name, text] of Object.entries(tree)) fleet.write(name, text);
  await fleet.start(ROLES);
  await fleet.until(['salt-key', '-l', 'unaccepted'], namesEveryMinion);
  await step('A new minion gets nothing until its key is accepted.', 'salt-key', '-A', '-y');
  await fleet.until(['salt', '*', 'test.ping'], namesEveryMinion);
  await step('Both answer.', 'salt', '*', 'test.ping');
  await step('Apply the tree.', 'salt', '*', 'state.apply');
  await step('A second run changes nothing.', 'salt', '*', 'state.apply', '--state-output=terse');
}

function invitation({ root, masterConfig }: DemoFleet): string {
  return `
The fleet is still up. In another terminal:

  export PATH='${dirname(process.argv[1] ?? '')}':"$PATH" SALT_CONFIG_DIR='${masterConfig}'
  salt '*' grains.item os role
  salt -G role:web pillar.items
  salt '*' state.apply test=True

Its tree is in ${root}/salt and ${root}/pillar. Ctrl-C here stops it and removes the folder.`;
}

export async function main(argv: string[]): Promise<number> {
  const keep = { names: ['--keep'], type: 'switch', doc: 'Stay up afterwards, to take your own commands.' } as const;
  const summary = 'Start a master and two minions on loopback, in a temporary folder, and apply an example tree.';
  const { flags } = await parseFlags({ name: 'salt-ts demo', usage: '[--keep]', summary, flags: { keep } }, argv);
  const interrupted = new Promise((resolve) =>
    process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve),
  );
  const fleet = new DemoFleet();
  try {
    if ((await Promise.race([tour(fleet), interrupted])) !== undefined) return 130;
    if (flags.keep) {
      console.log(invitation(fleet));
      await interrupted;
    }
    return 0;
  } finally {
    await fleet.stop();
  }
}
