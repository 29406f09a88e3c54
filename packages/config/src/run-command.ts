import { basename } from 'node:path';
import { errorCode, formatError, printable, SaltError } from '@salt-ts/core/internal';
import { Answered } from './flags.js';

const USAGE_EXIT_CODE = 2;

/** Runs a command's body. What it resolves to is the exit code, and what it throws is shown without a stack. */
export function runCommand(main: () => Promise<number | void>): void {
  // A reader that has seen enough, such as `head`, is no fault of ours.
  process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : report(error)));
  process.stderr.on('error', () => {});
  main().then(
    (code) => exit(code ?? 0),
    (error: unknown) => exit(report(error)),
  );
}

function report(error: unknown): number {
  if (error instanceof Answered) return 0;
  const text = process.env['SALT_TS_STACK'] && error instanceof Error ? String(error.stack) : formatError(error);
  process.stderr.write(`${basename(process.argv[1] ?? 'salt-ts')}: ${printable(text)}\n`);
  return error instanceof SaltError && error.code === 'usage' ? USAGE_EXIT_CODE : 1;
}

/** Exits once the output is flushed, without waiting for sockets and timers. */
function exit(code: number): void {
  process.exitCode = code;
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}
