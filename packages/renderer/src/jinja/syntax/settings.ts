import { type Dict, SaltError, str, truthy } from '@salt-ts/core/internal';

/** The `jinja_env` options. All of them act on the lexer. */
export interface Settings {
  readonly blockStart: string;
  readonly blockEnd: string;
  readonly variableStart: string;
  readonly variableEnd: string;
  readonly commentStart: string;
  readonly commentEnd: string;
  readonly lineStatement: string;
  readonly lineComment: string;
  readonly newline: string;
  readonly trimBlocks: boolean;
  readonly lstripBlocks: boolean;
  readonly keepTrailingNewline: boolean;
}

const interned = new Map<string, Settings>();
const DEFAULTS = settingsFrom(new Map(), false, false);

/** Equal options give the same object, so that it can key a cache. */
export function readSettings(opts: Dict, key: 'jinja_env' | 'jinja_sls_env'): Settings {
  const given = opts.get(key);
  const trim = truthy(opts.get('jinja_trim_blocks'));
  const lstrip = truthy(opts.get('jinja_lstrip_blocks'));
  const env = given instanceof Map && given.size > 0 ? given : undefined;
  if (!env && !trim && !lstrip) return DEFAULTS;
  const settings = settingsFrom(env ?? new Map(), trim, lstrip);
  if (new Set([settings.blockStart, settings.variableStart, settings.commentStart]).size < 3) {
    throw new SaltError('bad-option', `${key} must give blocks, variables and comments different start strings`);
  }
  if (!['\n', '\r\n', '\r'].includes(settings.newline)) {
    throw new SaltError('bad-option', `newline_sequence in ${key} must be "\\n", "\\r\\n" or "\\r"`, {
      help: 'YAML reads these escapes only inside double quotes',
    });
  }
  const identity = JSON.stringify(settings);
  if (!interned.has(identity)) interned.set(identity, settings);
  return interned.get(identity) ?? settings;
}

function settingsFrom(given: Dict, trim: boolean, lstrip: boolean): Settings {
  const env = new Map(Array.from(given, ([name, value]) => [str(name).toLowerCase(), value]));
  const text = (name: string, fallback: string): string => str(env.get(name) || fallback);
  return {
    blockStart: text('block_start_string', '{%'),
    blockEnd: text('block_end_string', '%}'),
    variableStart: text('variable_start_string', '{{'),
    variableEnd: text('variable_end_string', '}}'),
    commentStart: text('comment_start_string', '{#'),
    commentEnd: text('comment_end_string', '#}'),
    lineStatement: text('line_statement_prefix', ''),
    lineComment: text('line_comment_prefix', ''),
    newline: text('newline_sequence', '\n'),
    trimBlocks: trim || truthy(env.get('trim_blocks')),
    lstripBlocks: lstrip || truthy(env.get('lstrip_blocks')),
    keepTrailingNewline: truthy(env.get('keep_trailing_newline')),
  };
}
