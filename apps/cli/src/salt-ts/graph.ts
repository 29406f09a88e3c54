import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { parseFlags, usageError } from '@salt-ts/config/internal';
import { messageOf, SaltError } from '@salt-ts/core/internal';
import {
  drawGraph,
  PROJECT_FLAGS,
  projectFromFlags,
  SECRET_FLAGS,
  SELECTION_FLAGS,
} from '@salt-ts/state-compiler/internal';
import { inquiriesOf, printRemarks } from './answers.js';

const COMMAND = {
  name: 'salt-ts graph',
  usage: '[options] [TREE]',
  summary: "Draw the requisites between one minion's states. The default is the first minion.",
  flags: {
    ...SELECTION_FLAGS,
    ...PROJECT_FLAGS,
    ...SECRET_FLAGS,
    format: {
      names: ['--format'],
      type: 'text',
      choices: ['mermaid', 'dot', 'html'],
      doc: "The default goes by the output's name, and is otherwise mermaid.",
    },
    output: { names: ['-o', '--output'], type: 'text', doc: 'Write to this file.' },
  },
} as const;

const FORMATS = new Map(Object.entries({ '.html': 'html', '.htm': 'html', '.dot': 'dot', '.gv': 'dot' }));

export async function main(argv: string[]): Promise<number> {
  const { flags, positionals } = await parseFlags(COMMAND, argv);
  if (positionals.length + Number(flags.tree !== undefined) > 1) throw usageError(COMMAND.name, 'give one tree');
  const [inquiry] = inquiriesOf(projectFromFlags(positionals[0] ?? flags.tree ?? '.', flags), flags);
  if (!inquiry || flags.minions.length > 1) throw usageError(COMMAND.name, 'a graph is of one minion');
  const { text, remarks } = await drawGraph(
    inquiry,
    flags.format ?? FORMATS.get(extname(flags.output ?? '')) ?? 'mermaid',
  );
  printRemarks(remarks);
  try {
    if (flags.output === undefined) process.stdout.write(text);
    else writeFileSync(flags.output, text);
  } catch (error) {
    throw new SaltError('cannot-write', `cannot write the graph: ${messageOf(error)}`);
  }
  return 0;
}
