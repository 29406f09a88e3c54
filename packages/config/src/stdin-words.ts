import { readFileSync } from 'node:fs';
import type { FlagTable } from './flags.js';

export const STDIN_FLAGS = {
  argsStdin: {
    names: ['--args-stdin'],
    type: 'switch',
    doc: 'Read further flags and arguments from standard input, one a line.',
  },
} as const satisfies FlagTable;

/** The command line, with the lines of standard input after it when `--args-stdin` asks for them. */
export function commandWords(): string[] {
  const words = process.argv.slice(2);
  const lines = words.includes('--args-stdin') ? readFileSync(0, 'utf8').replace(/\r?\n$/, '') : '';
  return lines === '' ? words : [...words, ...lines.split(/\r?\n/)];
}
