import { parseArgs } from 'node:util';
import { type Dict, didYouMean, SALT_VERSION, SaltError, VERSION } from '@salt-ts/core/internal';
import { saltfileWords } from './saltfile.js';

export interface Flag {
  /** Every spelling, such as `['-c', '--config-dir']`. */
  readonly names: readonly string[];
  /** `boolean` takes True or False, and `texts` may be repeated.
   * `unsupported` is a flag that Salt has and we lack; its `doc` says why. */
  readonly type: 'switch' | 'boolean' | 'text' | 'texts' | 'number' | 'unsupported';
  readonly doc: string;
  readonly choices?: readonly string[];
  /** The config key that it overrides. */
  readonly sets?: string;
}

export type FlagTable = Readonly<Record<string, Flag>>;

export interface Command<T extends FlagTable = FlagTable> {
  readonly name: string;
  /** What follows the name, such as `[options] <function> [arguments]`. */
  readonly usage: string;
  readonly summary: string;
  readonly flags: T;
}

interface FlagValues {
  switch: boolean;
  boolean: boolean | undefined;
  text: string | undefined;
  texts: string[];
  number: number | undefined;
  unsupported: undefined;
}

export interface ParsedFlags<T extends FlagTable> {
  readonly flags: { readonly [K in keyof T]: FlagValues[T[K]['type']] };
  readonly positionals: string[];
  /** The values of the given flags that have `sets`, for `loadConfig`. */
  readonly overrides: Dict;
}

/** Thrown once `--help` or `--version` is answered. `runCommand` takes it for success. */
export class Answered extends Error {}

export function usageError(command: string, message: string, help?: string): SaltError {
  return new SaltError('usage', message, { help: help ?? `see ${command} --help` });
}

const BUILT_IN: FlagTable = {
  help: { names: ['-h', '--help'], type: 'switch', doc: 'Show this help.' },
  version: { names: ['--version'], type: 'switch', doc: 'Show the version.' },
  versions: { names: ['-V', '--versions-report'], type: 'switch', doc: 'Show the versions that a bug report needs.' },
  listFlags: { names: ['--list-flags'], type: 'switch', doc: 'Show the flags as JSON, for shell completion.' },
  saltfile: { names: ['--saltfile'], type: 'text', doc: 'A file of default flags. Otherwise ./Saltfile is read.' },
};

type Given = Map<string, string[]>;

/** Reads a command line by one table. yargs takes as long to load as the rest of a call, so it only prints help. */
export async function parseFlags<const T extends FlagTable>(
  command: Command<T>,
  argv: readonly string[] = process.argv.slice(2),
): Promise<ParsedFlags<T>> {
  const whole: Command = { ...command, flags: { ...BUILT_IN, ...command.flags } };
  const { given: typed, positionals } = scan(whole, argv);
  if (['help', 'version', 'versions', 'listFlags'].some((key) => typed.has(key))) {
    process.stdout.write(`${await answer(whole, typed)}\n`);
    throw new Answered();
  }
  const given = new Map([...scan(whole, saltfileWords(whole, typed.get('saltfile')?.at(-1))).given, ...typed]);
  const flags: Record<string, unknown> = {};
  const overrides: Dict = new Map();
  for (const [key, flag] of Object.entries(command.flags)) {
    const value = convert(command.name, flag, given.get(key) ?? []);
    flags[key] = value;
    if (flag.sets && value !== undefined && given.has(key)) overrides.set(flag.sets, value);
  }
  return { flags: flags as ParsedFlags<T>['flags'], positionals, overrides };
}

async function answer(command: Command, given: Given): Promise<string> {
  if (given.has('help')) return (await import('./help.js')).helpText(command);
  if (given.has('listFlags')) {
    const flags = Object.values(command.flags).filter(({ type }) => type !== 'unsupported');
    return JSON.stringify(flags.map(({ names, type, choices }) => ({ names, type, choices })));
  }
  const version = `${command.name} ${SALT_VERSION} (salt-ts ${VERSION})`;
  return given.has('version') ? version : `${version}\nNode ${process.version}\n${process.platform} ${process.arch}`;
}

function scan(command: Command, argv: readonly string[]): { given: Given; positionals: string[] } {
  const keys = new Map<string, string>();
  const options: Record<string, { type: 'boolean' | 'string' }> = {};
  for (const [key, { names, type }] of Object.entries(command.flags)) {
    for (const name of names) {
      keys.set(name, key);
      options[name.replace(/^-+/, '')] = { type: type === 'switch' || type === 'unsupported' ? 'boolean' : 'string' };
    }
  }
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const args = argv.map((word, index) => (index < end ? unabbreviated(word, keys) : word));
  const given: Given = new Map();
  const positionals = new Map<number, string>();
  for (const token of parseArgs({ args, options, strict: false, allowPositionals: true, tokens: true }).tokens) {
    if (token.kind === 'positional') positionals.set(token.index, token.value);
    if (token.kind !== 'option') continue;
    const key = keys.get(token.rawName);
    const word = argv[token.index] ?? '';
    if (key === undefined && /^-\d+(\.\d+)?$/.test(word)) positionals.set(token.index, word);
    else if (key === undefined) {
      throw usageError(command.name, `there is no flag ${token.rawName}`, didYouMean(token.rawName, keys.keys()));
    } else given.set(key, [...(given.get(key) ?? []), checked(command, key, token.rawName, token.value)]);
  }
  return { given, positionals: [...positionals.values()] };
}

/** As in Salt, the start of a long flag stands for it when no other flag starts that way. */
function unabbreviated(word: string, keys: ReadonlyMap<string, string>): string {
  const [start = ''] = word.split('=', 1);
  if (!start.startsWith('--') || keys.has(start)) return word;
  const matches = [...keys].filter(([name]) => name.startsWith(start));
  return new Set(matches.map(([, key]) => key)).size === 1 ? `${matches[0]?.[0]}${word.slice(start.length)}` : word;
}

function checked(command: Command, key: string, name: string, value: string | undefined): string {
  const { type, doc, choices } = command.flags[key] as Flag;
  if (type === 'unsupported') throw usageError(command.name, `${name} is not supported`, doc);
  if (type === 'switch' && value !== undefined) throw usageError(command.name, `${name} takes no value`);
  if (type !== 'switch' && value === undefined) throw usageError(command.name, `${name} needs a value`);
  if (choices && !choices.includes(value ?? '')) {
    throw usageError(command.name, `${name} must be one of ${choices.join(', ')}`);
  }
  return value ?? '';
}

function convert(command: string, flag: Flag, values: string[]): FlagValues[Flag['type']] {
  if (flag.type === 'switch') return values.length > 0;
  if (flag.type === 'texts') return values;
  const last = values.at(-1);
  if (flag.type === 'text' || last === undefined) return last;
  if (flag.type === 'boolean') {
    if (/^(true|false|yes|no|on|off|1|0)$/i.test(last)) return /^(true|yes|on|1)$/i.test(last);
    throw usageError(command, `${flag.names[0]} needs True or False, not "${last}"`);
  }
  if (last.trim() === '' || Number.isNaN(Number(last))) {
    throw usageError(command, `${flag.names.at(-1)} needs a number, not "${last}"`);
  }
  return Number(last);
}
