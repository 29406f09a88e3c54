import type { Context } from '@salt-ts/catalog/internal';
import { SaltError, str, type Value } from '@salt-ts/core/internal';
import { sourceText, type Templating } from '../host/fetch-source.js';
import { singleLine } from '../host/operands.js';
import { findProgram, mustRun } from '../host/run.js';

export type Answer = [question: string, type: string, value: string];

function parseSelections(text: string): Map<string, Answer[]> {
  const byPackage = new Map<string, Answer[]>();
  for (const [, owner = '', question = '', type = '', value = ''] of text.matchAll(
    /^([^#\s]\S*)\t(\S+)\t(\S+)\t?(.*)$/gm,
  )) {
    byPackage.set(owner, [...(byPackage.get(owner) ?? []), [question, type, value]]);
  }
  return byPackage;
}

export async function readSelections(): Promise<Map<string, Answer[]>> {
  if (findProgram('debconf-get-selections')) return parseSelections(await mustRun(['debconf-get-selections']));
  throw new SaltError('cannot-run', 'debconf-get-selections is not installed', { help: 'install debconf-utils first' });
}

export function answerText(type: string, value: Value): string {
  if (Array.isArray(value)) return value.map(str).join(', ');
  return type === 'boolean' ? str(value).toLowerCase() : str(value ?? '');
}

/** Answers go through a pipe, since some are passwords. */
export async function setAnswers(owner: string, answers: readonly Answer[]): Promise<void> {
  const lines = answers.map(([question, type, value]) => {
    const bad = [owner, question, type].find((word) => !/^[^\s#]\S*$/.test(word));
    if (bad !== undefined) throw new SaltError('bad-name', `debconf takes one word here, not "${bad}"`);
    // A backslash at the end of a line would join the next to it.
    return `${owner} ${question} ${type} ${singleLine(`the answer to ${question}`, value)}\n${value.endsWith('\\') ? '\n' : ''}`;
  });
  await mustRun(['debconf-set-selections'], { stdin: lines.join('') });
}

export async function loadSelections(
  context: Context,
  source: string,
  saltenv: string,
  templating: Templating = {},
): Promise<void> {
  await mustRun(['debconf-set-selections'], { stdin: await sourceText(context, source, saltenv, templating) });
}
