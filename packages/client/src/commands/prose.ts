import { type Dict, printable, str } from '@salt-ts/core/internal';

const OUTPUTTERS_FOR_PEOPLE = ['', 'nested', 'highstate', 'key', 'grains', 'table', 'profile', 'quiet'];

export function isForPeople(opts: Dict): boolean {
  return OUTPUTTERS_FOR_PEOPLE.includes(str(opts.get('output') ?? ''));
}

/** Writes lines that are not data: to standard output as Salt does, unless a program is reading that. */
export function proseWriter(opts: Dict): (text: string) => void {
  const stream = isForPeople(opts) || opts.get('output_file') ? process.stdout : process.stderr;
  return (text) => void stream.write(`${printable(text)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
