import { writeFileSync } from 'node:fs';
import { type Dict, messageOf, printableLine, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { checkOutputter, formatOutput } from './format.js';

export type Printable = readonly [data: Value, defaultOutputter: string | undefined];

const WRITE_CHARACTERS = 2 ** 16;

/** A command prints many returns. Only the first replaces what the output file held. */
const startedFiles = new Set<string>();
const reportedNames = new Set<string>();

/** Whether `printOutput` would use colour. */
function wantsColor(opts: Dict): boolean {
  if (truthy(opts.get('force_color'))) return true;
  if (truthy(opts.get('no_color')) || truthy(opts.get('output_file')) || process.env['NO_COLOR']) return false;
  return opts.get('color') !== false && process.stdout.isTTY === true;
}

/** Shows data with the outputter that the options name, or else `defaultOutputter`, on standard output or in `output_file`. */
export function printOutput(data: Value, defaultOutputter: string | undefined, opts: Dict): Promise<void> {
  return printOutputs([[data, defaultOutputter]], opts);
}

/** Shows each as `printOutput` does, in as few writes as is worth while. */
export async function printOutputs(items: readonly Printable[], opts: Dict): Promise<void> {
  const settings = new Map(opts).set('color', wantsColor(opts));
  const file = opts.get('output_file') ?? null;
  let text = '';
  for (const [index, [data, defaultOutputter]] of items.entries()) {
    text += await formatOutput(data, outputterName(defaultOutputter, opts), settings);
    if (text.length < WRITE_CHARACTERS && index < items.length - 1) continue;
    if (truthy(file)) writeToFile(str(file), text, truthy(opts.get('output_file_append')));
    else if (text) await writeToStdout(text);
    text = '';
  }
}

function outputterName(defaultOutputter: string | undefined, opts: Dict): string {
  const chosen = opts.get('output') ?? null;
  const name = truthy(chosen) ? str(chosen) : defaultOutputter || 'nested';
  const unknown = checkOutputter(name, opts);
  if (unknown && !reportedNames.has(name)) {
    reportedNames.add(name);
    process.stderr.write(
      `warning: ${printableLine(unknown.message)}, so nested is used; ${unknown.diagnostics[0]?.help}\n`,
    );
  }
  return name;
}

function writeToFile(path: string, text: string, appends: boolean): void {
  try {
    writeFileSync(path, text, { flag: appends || startedFiles.has(path) ? 'a' : 'w' });
    startedFiles.add(path);
  } catch (error) {
    // The job has run by now, so its result is shown all the same.
    process.stdout.write(text);
    throw new SaltError('output-file', `cannot write the output file ${path}: ${messageOf(error)}`);
  }
}

function writeToStdout(text: string): Promise<void> {
  // The write's callback gets every error. Without a listener the stream would also crash the process.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => undefined);
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      const readerLeft = error?.code === 'EPIPE' || error?.code === 'ERR_STREAM_DESTROYED';
      if (!error || readerLeft) resolve();
      else reject(new SaltError('output-failed', `cannot write to standard output: ${error.message}`));
    });
  });
}
