import type { Target } from '@salt-ts/client/internal';
import { type Config, type FlagTable, loadConfig, usageError, STDIN_FLAGS } from '@salt-ts/config/internal';
import type { Dict } from '@salt-ts/core/internal';
import { checkOutputter } from '@salt-ts/output/internal';

/** Each key is the `tgt_type` that its flag chooses. */
const TARGET_TYPE_FLAGS = {
  pcre: { names: ['-E', '--pcre'], type: 'switch', doc: 'The target is a regular expression on ids.' },
  list: { names: ['-L', '--list'], type: 'switch', doc: 'The target lists ids, with commas or spaces between.' },
  grain: { names: ['-G', '--grain'], type: 'switch', doc: 'The target is GRAIN:GLOB.' },
  grain_pcre: { names: ['-P', '--grain-pcre'], type: 'switch', doc: 'The target is GRAIN:REGEX.' },
  pillar: { names: ['-I', '--pillar'], type: 'switch', doc: 'The target is KEY:GLOB, in pillar.' },
  pillar_pcre: { names: ['-J', '--pillar-pcre'], type: 'switch', doc: 'The target is KEY:REGEX, in pillar.' },
  ipcidr: { names: ['-S', '--ipcidr'], type: 'switch', doc: 'The target is an address or a subnet.' },
  nodegroup: { names: ['-N', '--nodegroup'], type: 'switch', doc: 'The target is a nodegroup.' },
  range: { names: ['-R', '--range'], type: 'switch', doc: 'The target is a range expression.' },
  compound: { names: ['-C', '--compound'], type: 'switch', doc: 'The target joins others with and, or, not.' },
} as const satisfies FlagTable;

export const TARGET_FLAGS = {
  ...TARGET_TYPE_FLAGS,
  delimiter: { names: ['--delimiter'], type: 'text', doc: 'What separates keys in a grain or pillar target.' },
  hosts: { names: ['-H', '--hosts'], type: 'switch', doc: "List the roster's hosts." },
} as const satisfies FlagTable;

export const TIMEOUT_FLAGS = {
  timeout: {
    names: ['-t', '--timeout'],
    type: 'number',
    sets: 'timeout',
    doc: 'Seconds to wait for a connected minion that does not answer.',
  },
} as const satisfies FlagTable;

export const ARGUMENT_FLAGS = {
  noParse: { names: ['--no-parse'], type: 'texts', doc: 'Keywords, with commas between, whose values stay text.' },
  ...STDIN_FLAGS,
  doc: {
    names: ['-d', '--doc', '--documentation'],
    type: 'switch',
    doc: 'Show the documentation of a module or function.',
  },
} as const satisfies FlagTable;

export const LOGIN_FLAGS = {
  eauth: {
    names: ['-a', '--auth', '--eauth', '--external-auth'],
    type: 'text',
    doc: 'Log in through this back end of external_auth.',
  },
  username: { names: ['--username'], type: 'text', doc: 'The user to log in as. Without it, you are asked.' },
  password: { names: ['--password'], type: 'text', doc: 'The password. Without it, you are asked.' },
  makeToken: { names: ['-T', '--make-token'], type: 'switch', doc: 'Save a token, so that later commands do not ask.' },
} as const satisfies FlagTable;

export function targetFrom(
  command: string,
  tgt: string,
  flags: Readonly<Record<string, unknown>> & { delimiter: string | undefined },
): Target {
  const chosen = Object.entries(TARGET_TYPE_FLAGS).filter(([type]) => flags[type]);
  if (chosen.length > 1)
    throw usageError(command, `${chosen.map(([, { names }]) => names[0]).join(' and ')} cannot be used together`);
  const tgt_type = chosen[0]?.[0] ?? 'glob';
  return { tgt: tgt_type === 'list' ? (tgt.match(/[^\s,]+/g) ?? []) : tgt, tgt_type, delimiter: flags.delimiter };
}

/** The master's config. A misspelt `--out` is refused here, before anything has run. */
export async function masterConfig(configDir: string | undefined, overrides: Dict): Promise<Config> {
  const config = await loadConfig('master', { configDir, overrides });
  const unknown = overrides.has('output') && checkOutputter(config.text('output'), config.opts);
  if (unknown) throw unknown;
  return config;
}
