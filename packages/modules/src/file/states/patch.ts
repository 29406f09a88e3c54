import { pending, phases, refused, settled } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { runProgram } from '../../host/run.js';
import { commandReport, type CommandReport, shellWords } from '../commands.js';
import { absolutePath, mustStat } from '../paths.js';
import { chooseOrigin } from '../sources/origin.js';
import { textOf } from '../sources/templates.js';
import { toBytes } from '../text.js';
import type { FileArgs } from './args.js';

/** Options that would defeat the trial run, or send the result elsewhere. */
const RESERVED = /^(-[NRrido]|--(forward|reverse|reject-file|input|directory|output|dry-run)(=|$))/;

type Patcher = (...options: string[]) => Promise<CommandReport>;

interface Facts {
  readonly run: Patcher;
  readonly trial: CommandReport;
  readonly isApplied: boolean;
}

export const patch = phases({
  async inspect(context, args: FileArgs<'patch'>): Promise<Facts> {
    const path = absolutePath(args.name);
    const place = mustStat(path).isDirectory() ? ['--directory', path] : ['--', path];
    const options = [
      ...args.options.flatMap(shellWords),
      ...(args.strip === undefined ? [] : [`--strip=${args.strip}`]),
    ];
    const reserved = options.find((option) => RESERVED.test(option));
    if (reserved !== undefined) throw new SaltError('invalid-argument', `file.patch cannot pass ${reserved} to patch`);
    const origin = await chooseOrigin(context, args.source, args.saltenv ?? context.saltenv, args);
    const stdin = toBytes(await textOf(context, origin, args));
    const run: Patcher = async (...own) =>
      commandReport(await runProgram(['patch', ...options, ...own, ...place], { stdin }));
    const trial = await run('--forward', '--batch', '--dry-run');
    return {
      run,
      trial,
      isApplied: trial.retcode !== 0 && (await run('--reverse', '--force', '--dry-run')).retcode === 0,
    };
  },
  plan({ name, reject_file }, facts) {
    const { trial, isApplied } = facts;
    if (isApplied) return settled(`${name} already has the patch`);
    if (trial.retcode === 0) return pending(facts, `${name} would be patched`, trial);
    return reject_file === null
      ? refused(misfit(name, trial))
      : { steps: facts, dryRun: { result: false, comment: misfit(name, trial) } };
  },
  async apply(_context, { name, reject_file }, { run, trial }: Facts) {
    if (trial.retcode !== 0) {
      await run('--forward', '--batch', '--output=-', `--reject-file=${absolutePath(reject_file ?? '')}`);
      return { result: false, comment: misfit(name, trial) };
    }
    const report = await run('--forward', '--batch', '--reject-file=-');
    return {
      result: report.retcode === 0,
      comment: report.retcode === 0 ? `${name} was patched` : misfit(name, report),
      changes: report,
    };
  },
});

function misfit(name: string, { stdout, stderr }: CommandReport): string {
  return `the patch does not fit ${name}\n${stdout}\n${stderr}`.trim();
}
