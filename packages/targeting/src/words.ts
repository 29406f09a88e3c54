import { type Dict, didYouMean, str, type Value } from '@salt-ts/core/internal';
import { TargetError, type Word } from './types.js';

const OPERATORS = new Set(['and', 'or', 'not', '(', ')']);
const MAX_NODEGROUP_DEPTH = 100;
const MAX_EXPANDED_WORDS = 200_000;

export interface Definitions {
  /** Each group's name with its compound expression, or with a list of words or ids. */
  readonly nodegroups?: Dict | undefined;
  /** The hosts that a range expression stands for. Without it, `%name` is the nodegroup of that name. */
  readonly expandRange?: ((range: string) => readonly string[]) | undefined;
}

export function isOperator(text: string): boolean {
  return OPERATORS.has(text);
}

/** The items of a list are words as they stand, so they may hold spaces. */
export function splitWords(expression: string | readonly string[]): Word[] {
  if (typeof expression === 'string') {
    return Array.from(expression.matchAll(/\S+/g), (found) => ({ text: found[0], position: found.index }));
  }
  let end = 0;
  return expression.map((text) => {
    const position = end;
    end += text.length + 1;
    return { text, position };
  });
}

/** Replaces each `N@` and `R@` word by the words that it stands for. */
export function expandWords(words: readonly Word[], { nodegroups = new Map(), expandRange }: Definitions): Word[] {
  const expanded: Word[] = [];
  let visited = 0;

  const addGroup = (name: string, word: Word, parents: readonly string[]): void => {
    if (parents.includes(name))
      throw new TargetError(`nodegroups form a cycle: ${[...parents, name].join(' > ')}`, word);
    if (parents.length >= MAX_NODEGROUP_DEPTH) throw new TargetError('nodegroups are nested too deeply', word);
    const texts = groupWords(name, nodegroups, word);
    // Salt pastes an outermost group that names no other without parentheses, and trees depend on what that matches.
    const isBare = parents.length === 0 && word.text.startsWith('N@') && !texts.some((text) => text.startsWith('N@'));
    for (const text of isBare ? texts : ['(', ...texts, ')']) {
      add({ text, position: word.position, nodegroup: name }, [...parents, name]);
    }
  };

  const add = (word: Word, parents: readonly string[]): void => {
    if (++visited > MAX_EXPANDED_WORDS) throw new TargetError(`it has over ${MAX_EXPANDED_WORDS} words`, word);
    const [, letter, name = ''] = /^([NR])@(.+)/s.exec(word.text) ?? [];
    if (letter === undefined) expanded.push(word);
    else if (letter === 'N') addGroup(name, word, parents);
    else if (expandRange) for (const text of rangeWords(expandRange(name))) expanded.push({ ...word, text });
    else if (name.startsWith('%')) addGroup(name.slice(1), word, parents);
    else throw new TargetError(`the range "${name}" needs a range server`, word, 'without one, write %NODEGROUP');
  };

  for (const word of words) add(word, []);
  return expanded;
}

function rangeWords(hosts: readonly string[]): string[] {
  return ['(', `L@${hosts.join(',')},`, ...hosts.flatMap((host) => ['or', `G@fqdn:${host}`]), ')'];
}

function groupWords(name: string, nodegroups: Dict, word: Word): string[] {
  const definition: Value | undefined = nodegroups.get(name) ?? nodegroups.get(Number(name));
  if (definition === undefined) {
    throw new TargetError(
      `there is no nodegroup "${name}"`,
      word,
      didYouMean(name, Array.from(nodegroups.keys(), str)),
    );
  }
  if (typeof definition !== 'string' && !Array.isArray(definition)) {
    throw new TargetError(`nodegroup "${name}" must be text or a list`, word);
  }
  const texts = typeof definition === 'string' ? (definition.match(/\S+/g) ?? []) : definition.map(str);
  if (texts.some((text) => isOperator(text) || /\*|^[A-Z]@|^[GPIJ].@/.test(text))) return texts;
  // Bare words are ids, unless one of them looks like a regular expression.
  return texts.some((text) => /[()[\]{}\\?]/.test(text)) ? [`E@${texts.join(',')}`] : [`L@${texts.join(',')},`];
}
