import { SaltError, type Source } from '@salt-ts/core/internal';
import type { ErrorCode, YAMLError } from 'yaml';

/** What YAML 1.2 forbids and Salt reads all the same. */
const TOLERATED = /^(?:Comments must be separated|Tags and anchors must be separated)/;

export function isTolerated(error: YAMLError): boolean {
  return TOLERATED.test(error.message);
}

const TABBED = ['a tab cannot indent a line', 'indent with spaces'] as const;
const MISALIGNED = [
  'this line is not aligned with the ones around it',
  'items of one list or dict start in the same column',
] as const;
const NOT_A_KEY = [
  'this line is inside a dict, but is not "key: value"',
  'check its indentation, and that a space follows the colon',
] as const;

const EXPLANATIONS: Partial<Record<ErrorCode, readonly [message: string, help: string]>> = {
  TAB_AS_INDENT: TABBED,
  BAD_INDENT: MISALIGNED,
  BLOCK_AS_IMPLICIT_KEY: [
    'a value cannot be followed by another colon',
    'put the value in quotes if the colon is part of it, or check the indentation of the next line',
  ],
  MULTILINE_IMPLICIT_KEY: NOT_A_KEY,
  BAD_DQ_ESCAPE: ['this is not an escape that YAML knows', 'double the backslash, or use single quotes'],
  BAD_SCALAR_START: ['an unquoted value cannot start with this character', 'put the value in quotes'],
};

export function syntaxError(source: Source, start: number, message: string, help?: string, end = start + 1): SaltError {
  return new SaltError('yaml-syntax', `invalid YAML: ${message}`, { span: { source, start, end }, help });
}

export function explainSyntaxError(source: Source, error: YAMLError): SaltError {
  // A tab at the start of a line makes the parser stumble over that line or the one before it.
  const nearby = source.text.slice(error.pos[0], source.text.indexOf('\n', error.pos[1]) + 1 || undefined);
  const tab = /\n *\t/.exec(nearby);
  if (tab) return syntaxError(source, error.pos[0] + tab.index + tab[0].length - 1, ...TABBED);
  const own = error.message.startsWith('Implicit map keys need') ? NOT_A_KEY : EXPLANATIONS[error.code];
  const [message, help] = own ?? [error.message.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())];
  const start = Math.min(error.pos[0], source.text.trimEnd().length);
  return syntaxError(source, start, message, help, Math.max(start, error.pos[1]));
}
