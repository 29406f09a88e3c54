import { parseFlags, usageError } from '@salt-ts/config/internal';
import { didYouMean, formatError, SaltError } from '@salt-ts/core/internal';
import {
  type Answer,
  explainPillar,
  explainState,
  explainTarget,
  type Inquiry,
  PROJECT_FLAGS,
  projectFromFlags,
  SECRET_FLAGS,
  SELECTION_FLAGS,
} from '@salt-ts/state-compiler/internal';
import { TARGET_TYPES, TargetError } from '@salt-ts/targeting/internal';
import { inquiriesOf, printAnswers } from './answers.js';

const COMMAND = {
  name: 'salt-ts explain',
  usage: '[options] pillar KEY | target EXPRESSION | state ID',
  summary: 'Tell, for each minion, where a pillar key got its value, why a target matches, or why a state runs.',
  flags: {
    ...SELECTION_FLAGS,
    ...PROJECT_FLAGS,
    ...SECRET_FLAGS,
    type: {
      names: ['--type'],
      type: 'text',
      choices: TARGET_TYPES,
      doc: "The target's type. The default is compound.",
    },
    delimiter: { names: ['--delimiter'], type: 'text', doc: 'What separates nested keys. The default is a colon.' },
  },
} as const;

export async function main(argv: string[]): Promise<number> {
  const { flags, positionals } = await parseFlags(COMMAND, argv);
  const { type = 'compound', delimiter = ':' } = flags;
  const [topic = '', subject = '', ...surplus] = positionals;
  const topics = new Map<string, (inquiry: Inquiry) => Promise<Answer>>([
    ['pillar', (inquiry) => explainPillar(inquiry, subject, delimiter)],
    ['target', (inquiry) => explainTarget(inquiry, subject, type, delimiter)],
    ['state', (inquiry) => explainState(inquiry, subject)],
  ]);
  const explain = topics.get(topic);
  if (!explain)
    throw usageError(COMMAND.name, 'say what to explain: pillar, target or state', didYouMean(topic, topics.keys()));
  if (subject === '' || surplus.length > 0)
    throw usageError(COMMAND.name, `"${topic}" takes one word; quote one with spaces`);
  if (delimiter === '') throw usageError(COMMAND.name, '--delimiter cannot be empty');

  const answers: Answer[] = [];
  for (const inquiry of inquiriesOf(projectFromFlags(flags.tree ?? '.', flags), flags)) {
    answers.push(await explain(inquiry).catch(failure));
  }
  return printAnswers(answers);
}

/** One minion's broken states leave the answers for the others. */
function failure(error: unknown): Answer {
  if (error instanceof TargetError) throw new SaltError('usage', formatError(error));
  if (!(error instanceof SaltError) || error.code !== 'compile-failed') throw error;
  return { lines: [], found: false, remarks: [error.message] };
}
