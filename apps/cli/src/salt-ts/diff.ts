import { parseFlags, usageError } from '@salt-ts/config/internal';
import {
  diffRevisions,
  printDiff,
  problemText,
  PROJECT_FLAGS,
  SELECTION_FLAGS,
} from '@salt-ts/state-compiler/internal';

const COMMAND = {
  name: 'salt-ts diff',
  usage: '[options] REV1 [REV2]',
  summary: "Show what a change does to each minion's states and files. REV2 is the work tree by default.",
  flags: {
    ...SELECTION_FLAGS,
    ...PROJECT_FLAGS,
    format: { names: ['--format'], type: 'text', choices: ['text', 'json', 'markdown'], doc: 'The default is text.' },
    exitCode: { names: ['--exit-code'], type: 'switch', doc: 'Exit with 3 when something differs.' },
    jobs: {
      names: ['-j', '--jobs'],
      type: 'number',
      doc: 'How many threads. The default suits the cores and minions.',
    },
    noReuse: { names: ['--no-reuse'], type: 'switch', doc: 'Render everything anew for each minion and revision.' },
  },
} as const;

export async function main(argv: string[]): Promise<number> {
  const { flags, positionals } = await parseFlags(COMMAND, argv);
  if (positionals.length < 1 || positionals.length > 2) throw usageError(COMMAND.name, 'give one or two revisions');
  const { format = 'text', jobs } = flags;
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs > 0)) {
    throw usageError(COMMAND.name, '--jobs needs a whole number above 0');
  }
  // An ordinary exit removes the exported revisions.
  process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));
  const report = await diffRevisions(positionals, flags, { threads: jobs, reuses: !flags.noReuse });
  process.stdout.write(printDiff(report, format, process.stdout.isTTY && !process.env['NO_COLOR']));
  if (format === 'text') for (const one of report.warnings) process.stderr.write(`warning: ${problemText(one)}\n`);
  if (report.groups.some(({ errors }) => errors.length > 0)) return 1;
  return flags.exitCode && report.groups.length > 0 ? 3 : 0;
}
