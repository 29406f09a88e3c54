import { parseFlags, usageError } from '@salt-ts/config/internal';
import {
  PROJECT_FLAGS,
  projectFromFlags,
  renderStages,
  SECRET_FLAGS,
  SELECTION_FLAGS,
} from '@salt-ts/state-compiler/internal';
import { inquiriesOf, printAnswers } from './answers.js';

const COMMAND = {
  name: 'salt-ts render',
  usage: '[options] FILE',
  summary: 'Show each stage of rendering an SLS, a pillar file or a template. The default is the first minion.',
  flags: {
    ...SELECTION_FLAGS,
    ...PROJECT_FLAGS,
    ...SECRET_FLAGS,
    stage: { names: ['--stage'], type: 'text', doc: 'Print only this stage, such as jinja, yaml or states.' },
  },
} as const;

export async function main(argv: string[]): Promise<number> {
  const { flags, positionals } = await parseFlags(COMMAND, argv);
  const [file, ...surplus] = positionals;
  if (file === undefined || surplus.length > 0) throw usageError(COMMAND.name, 'give one file');
  const [inquiry] = inquiriesOf(projectFromFlags(flags.tree ?? '.', flags), flags);
  if (!inquiry || flags.minions.length > 1) throw usageError(COMMAND.name, 'a file is rendered for one minion');
  return printAnswers([await renderStages(inquiry, file, flags.stage)]);
}
