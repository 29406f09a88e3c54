import { type Dict, SaltError, type Value } from '@salt-ts/core/internal';
import { loadYaml } from './load.js';

export interface ParsedArguments {
  readonly args: Value[];
  readonly kwargs: Dict;
}

/** A name cannot start with a digit. Salt takes a word with a line break inside for a positional argument. */
const KEYWORD = /^([\p{L}_][\p{L}\p{N}_.-]*)=(?!=)([^\n]*)\n?$/u;
const ASCII_KEYWORD = /^([A-Za-z_][\w.-]*)=(?!=)([^\n]*)\n?$/;

/**
 * Types the words of a command line, and takes `name=value` words for keywords. Those named in `noParse` stay
 * text. Values that already have a type pass through, and a dict marked `__kwarg__` holds keywords.
 */
export function parseArguments(
  words: readonly Value[],
  { noParse = [] }: { readonly noParse?: readonly string[] | undefined } = {},
): ParsedArguments {
  const args: Value[] = [];
  const kwargs: Dict = new Map();
  for (const word of words) {
    if (typeof word === 'string') {
      // Compiling Unicode classes costs more than the rest of a short command's parsing.
      const [, name, text = ''] = (/^[ -~]*$/.test(word) ? ASCII_KEYWORD : KEYWORD).exec(word) ?? [];
      if (name === undefined) args.push(parseArgument(word));
      else kwargs.set(name, noParse.includes(name) ? text : parseArgument(text));
    } else if (word instanceof Map && word.get('__kwarg__') === true) {
      for (const [name, value] of word) if (name !== '__kwarg__') kwargs.set(name, value);
    } else args.push(word);
  }
  return { args, kwargs };
}

/** As on a minion of Salt's, `name=value` is a keyword with a typed value, and any other text stays text. */
export function takeKeywords(words: readonly Value[]): ParsedArguments {
  const isPlainText = (word: Value): boolean => typeof word === 'string' && !(word.includes('=') && KEYWORD.test(word));
  const parsed = words.map((word) => (isPlainText(word) ? { args: [word], kwargs: [] } : parseArguments([word])));
  return { args: parsed.flatMap(({ args }) => args), kwargs: new Map(parsed.flatMap(({ kwargs }) => [...kwargs])) };
}

/** Reads one word as YAML, unless that would damage what is more likely shell text. */
export function parseArgument(word: string): Value {
  if (word === 'None') return null;
  const trimmed = word.trim();
  if (['', '---', '...', '|', '!'].includes(trimmed) || /[\t\r\n]/.test(word)) return word;
  if (trimmed.includes('_') && /^[\d_]+$/.test(trimmed)) return word;
  const hasComment = word.includes('#');
  // These could only be a block dict or a mistake, and finding out which would load the full parser.
  if (!hasComment && /^(?:[*@%`]|[\w/].*:(?: |$))/.test(word)) return word;
  const value = loadOrUndefined(word);
  if (value === undefined || value instanceof Uint8Array) return word;
  if (hasComment) return value === null || typeof value === 'string' ? word : value;
  if (value instanceof Map) return word.startsWith('{') ? value : word;
  return Array.isArray(value) && !word.startsWith('[') ? word : value;
}

function loadOrUndefined(text: string): Value | undefined {
  try {
    return loadYaml({ file: '<argument>', text });
  } catch (error) {
    if (error instanceof SaltError) return undefined;
    throw error;
  }
}
