import { splitWords } from '../cmd/words.js';
import type { RunResult } from '../host/run.js';

export type CommandReport = { retcode: number; stdout: string; stderr: string };

/** A program's result in the shape of `cmd.run_all`'s. */
export function commandReport({ code, stdout, stderr }: RunResult): CommandReport {
  return { retcode: code, stdout: stdout.trimEnd(), stderr: stderr.trimEnd() };
}

/** Options written as on a command line, as separate arguments. No shell sees them. */
export function shellWords(options: string | null): string[] {
  return splitWords(options ?? '').map(({ text }) => text);
}

/** An argument that is either a list, or one text with commas. */
export function commaSeparated(items: readonly string[]): string[] {
  return items.length === 1 ? (items[0] ?? '').split(',').map((item) => item.trim()) : [...items];
}
