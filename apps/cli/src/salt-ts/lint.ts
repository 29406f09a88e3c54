import { parseFlags, usageError } from '@salt-ts/config/internal';
import {
  beyondBaseline,
  FORMATS,
  lintProject,
  PROJECT_FLAGS,
  projectFromFlags,
  RULE_LEVELS,
  writeBaseline,
} from '@salt-ts/state-compiler/internal';

const NAME = 'salt-ts lint';

const FLAGS = {
  format: {
    names: ['--format'],
    type: 'text',
    choices: Object.keys(FORMATS),
    doc: 'How to print. The default is text.',
  },
  rules: { names: ['--rule'], type: 'texts', doc: 'CODE=LEVEL, where the level is error, warning or off.' },
  baseline: { names: ['--baseline'], type: 'text', doc: 'Leave out the faults that this file lists.' },
  record: { names: ['--write-baseline'], type: 'text', doc: "List today's faults in this file, and succeed." },
  ...PROJECT_FLAGS,
} as const;

function ruleSetting(written: string): [string, (typeof RULE_LEVELS)[number]] {
  const [, code = '', wanted] = /^(.*)=(.*)$/.exec(written) ?? [];
  const level = RULE_LEVELS.find((one) => one === wanted);
  if (!level)
    throw usageError(NAME, `--rule needs CODE=LEVEL, not "${written}"`, `the levels are ${RULE_LEVELS.join(', ')}`);
  return [code, level];
}

export async function main(argv: string[]): Promise<number> {
  const summary = 'Check a state tree and its pillar, with no master and without touching this machine.';
  const { flags, positionals } = await parseFlags({ name: NAME, usage: 'TREE [options]', summary, flags: FLAGS }, argv);
  const [tree, surplus] = positionals;
  if (tree === undefined) throw usageError(NAME, 'name the folder of the tree, such as "."');
  if (surplus !== undefined) throw usageError(NAME, 'only one tree can be named', 'add others with --file-root');

  const project = projectFromFlags(tree, flags);
  const rules = new Map([...(project.rules ?? []), ...flags.rules.map(ruleSetting)]);
  const all = await lintProject({ ...project, rules });
  if (flags.record !== undefined) writeBaseline(flags.record, all);
  const baseline = flags.record ?? flags.baseline ?? project.baseline;
  const findings = baseline === undefined ? all : beyondBaseline(baseline, all);
  process.stdout.write(FORMATS[(flags.format ?? 'text') as keyof typeof FORMATS](findings));
  return findings.some(({ severity }) => severity === 'error') ? 1 : 0;
}
