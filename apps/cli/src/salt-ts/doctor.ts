import { parseFlags, usageError } from '@salt-ts/config/internal';
import { examine, formatReport, PARTS } from '@salt-ts/doctor/internal';

const NAME = 'salt-ts doctor';

const FLAGS = {
  configDir: { names: ['-c', '--config-dir'], type: 'text', doc: 'The config folder. The default is /etc/salt.' },
  role: { names: ['--role'], type: 'text', choices: ['master', 'minion'], doc: 'Read only this config of the folder.' },
  parts: { names: ['--only'], type: 'texts', doc: `Check only these, of ${PARTS.join(', ')}.` },
  fileRoots: {
    names: ['--file-root'],
    type: 'texts',
    doc: 'A further folder of states, such as a checkout for gitfs.',
  },
  pillarRoots: { names: ['--pillar-root'], type: 'texts', doc: 'A further folder of pillar files.' },
  timeout: { names: ['-t', '--timeout'], type: 'number', doc: 'Seconds to wait for each address. The default is 5.' },
  format: { names: ['--format'], type: 'text', choices: ['text', 'json'], doc: 'How to print. The default is text.' },
  all: { names: ['--all'], type: 'switch', doc: 'List what works too, and every place.' },
  strict: { names: ['--strict'], type: 'switch', doc: 'Exit with 1 for warnings and differences too.' },
} as const;

function partNamed(written: string): (typeof PARTS)[number] {
  const part = PARTS.find((one) => one === written);
  if (!part) throw usageError(NAME, `--only cannot be "${written}"`, `the parts are ${PARTS.join(', ')}`);
  return part;
}

export async function main(argv: string[]): Promise<number> {
  const summary =
    "Tell what of a Salt config and its trees works under salt-ts, and check this machine's installation.";
  const { flags, positionals } = await parseFlags(
    { name: NAME, usage: '[DIR] [options]', summary, flags: FLAGS },
    argv,
  );
  const [configDir, surplus] = [flags.configDir ?? [], positionals].flat();
  if (surplus !== undefined)
    throw usageError(NAME, 'only one config folder can be named', 'add trees with --file-root');

  const parts = flags.parts.flatMap((one) => one.split(',')).map(partNamed);
  const role = flags.role as 'master' | 'minion' | undefined;
  const report = await examine({ ...flags, configDir, role, parts: parts.length > 0 ? parts : undefined });
  process.stdout.write(
    flags.format === 'json' ? `${JSON.stringify(report, undefined, 2)}\n` : formatReport(report, flags),
  );
  const hasDoubts = report.counts.warning + report.counts.differs > 0;
  return report.ready && !(flags.strict && hasDoubts) ? 0 : 1;
}
