import yargs from 'yargs';
import type { Command } from './flags.js';

export function helpText({ name, usage, summary, flags }: Command): Promise<string> {
  const parser = yargs([]).locale('en').scriptName(name).usage(`Usage: $0 ${usage}\n\n${summary}`);
  parser
    .help(false)
    .version(false)
    .wrap(Math.min(110, process.stdout.columns || 110));
  for (const { names, type, doc, choices } of Object.values(flags)) {
    if (type === 'unsupported') continue;
    const [first = '', ...alias] = names.map((one) => one.replace(/^-+/, ''));
    const kind = type === 'switch' ? undefined : type === 'number' ? type : 'string';
    parser.option(first, { alias, describe: doc, choices, type: kind });
  }
  return parser.getHelp();
}
