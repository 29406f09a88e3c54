import { writeFileSync } from 'node:fs';
import { type Dict, messageOf, printableLine, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { checkOutputter, formatOutput } from './format.js';

/** A command prints many returns. Only the first replaces what the output file held. */
const startedFiles = new Set<string>();
const reportedNames = new Set<string>();

/** Whether `printOutput` would use colour. */
export function wantsColor(opts: Dict): boolean {
  if (truthy(opts.get('force_color'))) return true;
  if (truthy(opts.get('no_color')) || truthy(opts.get('output_file')) || process.env['NO_COLOR']) return false;
  return opts.get('color') !== false && process.stdout.isTTY === true;
}

/** Shows data with the outputter that the options name, or else `defaultOutputter`, on standard output or in `output_file`. */
export async function printOutput(data: Value, defaultOutputter: string | undefined, opts: Dict): Promise<void> {
  const chosen = opts.get('output') ?? null;
  const name = truthy(chosen) ? str(chosen) : defaultOutputter || 'nested';
  const unknown = checkOutputter(name, opts);
  if (unknown && !reportedNames.has(name)) {
    reportedNames.add(name);
    process.stderr.write(
      `warning: ${printableLine(unknown.message)}, so nested is used; ${unknown.diagnostics[0]?.help}\n`,
    );
  }
  const text = await formatOutput(data, name, new Map(opts).set('color', wantsColor(opts)));
  const file = opts.get('output_file') ?? null;
  if (truthy(file)) writeToFile(str(file), text, truthy(opts.get('output_file_append')));
  else if (text) await writeToStdout(text);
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
