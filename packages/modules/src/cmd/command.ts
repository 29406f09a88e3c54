import { accessSync, constants, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import {
  type CommandOptions,
  type Context,
  parseUmask,
  renderText,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { isDict, type LogLevel, matchGlob, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { lookupUser, type User } from '../host/accounts.js';
import { findProgram } from '../host/run.js';
import { accountFor, environmentFor } from './environment.js';
import { type Finished, type Launch, launch, launchInBackground } from './launch.js';
import { expandWord, splitWords } from './words.js';

export type CommandResult = {
  readonly pid: number;
  /** Null for a command left in the background. */
  readonly retcode: number | null;
  readonly stdout: string;
  readonly stderr: string;
};

export interface Ran {
  readonly result: CommandResult;
  readonly timedOut: boolean;
}

/** Runs a command as the `cmd` functions do, and sets the job's exit status. */
export async function runCommand(context: Context, command: Value, options: CommandOptions): Promise<Ran> {
  if (command === null || isDict(command)) {
    throw new SaltError('invalid-argument', 'a command must be text or a list of words', {
      help: 'quote it if it holds ": "',
    });
  }
  // On a command line, `true` and `false` are read as bools.
  const text = typeof command === 'boolean' ? String(command) : str(command);
  const written = Array.isArray(command) ? command.map(str) : await rendered(context, text, options);
  const shown = typeof written === 'string' ? written : written.join(' ');
  checkAllowed(context, shown);
  const request = await launchFor(context, written, options);
  const quiet = options.output_loglevel === 'quiet';
  if (!quiet) context.log.info(`Running "${shown}" in ${request.cwd}`);
  if (options.bg) {
    const argv = options.timeout ? ['timeout', '-s', 'KILL', String(options.timeout), ...request.argv] : request.argv;
    return {
      result: { pid: await launchInBackground({ ...request, argv }), retcode: null, stdout: '', stderr: '' },
      timedOut: false,
    };
  }
  const decoder = decoderFor(options.output_encoding);
  const finished = await launch(request);
  const result = finished.timedOut
    ? { pid: finished.pid, retcode: 1, stdout: `${shown} : Timed out after ${options.timeout} seconds`, stderr: '' }
    : resultOf(finished, decoder, options);
  context.job.retcode = options.ignore_retcode ? 0 : (result.retcode ?? 0);
  if (!quiet) logResult(context, shown, result, options);
  return { result, timedOut: finished.timedOut };
}

/** The `runas` of a state holds for every command that the state runs. */
export function runasOf(context: Context | StateContext, options: CommandOptions): string | undefined {
  const inherited = 'low' in context ? (context.low.get('runas') ?? null) : null;
  return options.runas ?? (truthy(inherited) ? str(inherited) : undefined);
}

export function saltenvOf(context: Context | StateContext, options: CommandOptions): string {
  return options.saltenv ?? ('low' in context ? context.saltenv : str(context.opts.get('saltenv') ?? 'base'));
}

async function rendered(context: Context, text: string, options: CommandOptions): Promise<string> {
  if (!options.template) return text;
  return renderText(context, { file: '<command>', text }, options.template, { saltenv: saltenvOf(context, options) });
}

function checkAllowed({ opts, caller }: Context, command: string): void {
  if (caller !== 'operator') return;
  const globs = (key: string): string[] => [opts.get(key) ?? []].flat().map(str);
  const matches = (glob: string): boolean => matchGlob(glob, command);
  const allowed = globs('cmd_whitelist_glob');
  if (globs('cmd_blacklist_glob').some(matches) || (allowed.length > 0 && !allowed.some(matches))) {
    throw new SaltError(
      'command-refused',
      `"${command}" is not permitted by cmd_blacklist_glob and cmd_whitelist_glob`,
    );
  }
}

async function launchFor(context: Context, command: string | string[], options: CommandOptions): Promise<Launch> {
  const shell = options.shell ?? (process.env['SHELL'] || '/bin/sh');
  const throughShell =
    options.python_shell ?? (context.caller === 'operator' || context.opts.get('cmd_safe') === false);
  if (throughShell && !findProgram(shell)) throw new SaltError('no-shell', `the shell ${shell} is not installed`);
  const { user, identity } = await accountFor(runasOf(context, options), options.group);
  const { stdin, use_vt, output_loglevel } = options;
  return {
    argv: argvOf(command, throughShell ? shell : undefined, context.caller === 'template'),
    cwd: workingFolder(options.cwd && (await rendered(context, options.cwd, options)), user),
    env: await environmentFor(context, options, user, shell),
    identity,
    umask: parseUmask(options.umask),
    stdin: options.stdin_raw_newlines ? stdin : stdin?.replaceAll('\\n', '\n'),
    mergeStderr: options.redirect_stderr ?? false,
    timeout: options.timeout,
    onOutput:
      use_vt && output_loglevel !== 'quiet' ? (chunk) => context.log.info(chunk.toString().trimEnd()) : undefined,
  };
}

/** A list is the words of one program, so no shell reads it. */
function argvOf(command: string | string[], shell: string | undefined, expands: boolean): string[] {
  if (typeof command !== 'string') return command;
  if (shell !== undefined) return [shell, '-c', command];
  return splitWords(command).flatMap((word) => (expands ? expandWord(word) : word.text));
}

function workingFolder(given: string | undefined, user: User | undefined): string {
  if (!given) {
    const home = user?.home ?? process.env['HOME'] ?? lookupUser(process.getuid?.() ?? 0)?.home;
    return home && canEnter(home) ? home : '/';
  }
  if (isAbsolute(given) && canEnter(given)) return given;
  throw new SaltError(
    'bad-cwd',
    `the working folder ${given} ${isAbsolute(given) ? 'is not there' : 'is not an absolute path'}`,
  );
}

function canEnter(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function decoderFor(encoding = 'utf-8'): (bytes: Buffer) => string {
  const label = encoding.toLowerCase().replaceAll('_', '-');
  if (label === 'utf-8') return (bytes) => bytes.toString();
  if (/^(latin-?1|iso-?8859-1)$/.test(label)) return (bytes) => bytes.toString('latin1');
  try {
    const decoder = new TextDecoder(label);
    return (bytes) => decoder.decode(bytes);
  } catch {
    throw new SaltError('invalid-argument', `the output_encoding "${encoding}" is not known`);
  }
}

function resultOf(finished: Finished, decode: (bytes: Buffer) => string, options: CommandOptions): CommandResult {
  const text = (bytes: Buffer): string => (options.rstrip ? decode(bytes).trimEnd() : decode(bytes));
  const [stdout, stderr] = [text(finished.stdout), text(finished.stderr)];
  const codes = options.success_retcodes.flatMap((code) => code.split(',')).map(Number);
  const excused =
    codes.includes(finished.code) ||
    options.success_stdout.some((part) => stdout.includes(part)) ||
    options.success_stderr.some((part) => stderr.includes(part));
  return { pid: finished.pid, retcode: excused ? 0 : finished.code, stdout, stderr };
}

const LEVELS: readonly LogLevel[] = ['critical', 'error', 'warning', 'info', 'debug', 'trace'];

function logResult({ log }: Context, command: string, result: CommandResult, options: CommandOptions): void {
  const failed = result.retcode !== 0 && !options.ignore_retcode;
  const write = log[failed ? 'error' : (LEVELS.find((level) => level === options.output_loglevel) ?? 'debug')];
  // Only the program is named: its arguments may hold a secret.
  if (failed) write(`The command "${command.trimStart().split(/\s/, 1)[0]}" exited with ${result.retcode}`);
  if (options.hide_output) return;
  if (result.stdout) write(`stdout: ${result.stdout}`);
  if (result.stderr) write(`stderr: ${result.stderr}`);
}
