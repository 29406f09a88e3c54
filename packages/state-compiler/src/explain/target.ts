import { isDict, repr, str, traverse } from '@salt-ts/core/internal';
import { compileMatcher, type Subject } from '@salt-ts/targeting/internal';
import { isSecretName, type Masker } from '../diff/secrets.js';
import { type Answer, type Inquiry, maskerFor, remarksOf } from './subject.js';

const OPERATORS = new Set(['and', 'or', 'not', '(', ')']);
const LONGEST_VALUE = 100;
const KINDS = new Map(Object.entries({ G: 'grain', P: 'grain', I: 'pillar', J: 'pillar', S: 'ipcidr' }));

/** Whether a target matches, with the answer of each term and what it looked at. */
export async function explainTarget(
  inquiry: Inquiry,
  target: string,
  type: string,
  delimiter: string,
): Promise<Answer> {
  const { minion } = inquiry;
  const groups = minion.project.opts.get('nodegroups');
  const matcher = compileMatcher(target, { type, delimiter, nodegroups: isDict(groups) ? groups : undefined });
  const traced = await minion.pillar();
  const subject: Subject = { id: minion.settings.id, grains: minion.settings.grains, pillar: traced.pillar };
  const masker = await maskerFor(inquiry);
  const found = matcher.matches(subject);
  const lines = [`${subject.id} ${found ? 'matches' : 'does not match'} ${target}`];
  const remarks = matcher.readsPillar ? remarksOf([...traced.diagnostics, ...minion.hostCalls], masker) : [];

  const { expression, type: plainType } = matcher.standalone;
  if (!plainType.startsWith('compound')) {
    return { lines: [...lines, `  ${evidence(plainType, target, delimiter, subject, masker)}`], found, remarks };
  }
  const words = typeof expression === 'string' ? expression.trim().split(/\s+/) : expression;
  if (words.join(' ') !== target.trim().replace(/\s+/g, ' ')) lines.push(`  which stands for ${words.join(' ')}`);
  const terms = words.filter((word) => !OPERATORS.has(word));
  const verdictOf = (word: string): string =>
    compileMatcher([word], { type: plainType }).matches(subject) ? 'yes' : 'no';
  const width = Math.min(40, Math.max(...terms.map((term) => term.length)));
  for (const term of terms) {
    const [, letter = '', own = ':', pattern = term] = /^([GPIJS])(.)?@(.+)/su.exec(term) ?? [];
    const seen = evidence(KINDS.get(letter) ?? 'glob', pattern, own, subject, masker);
    lines.push(`  ${verdictOf(term).padEnd(3)}  ${term.padEnd(width)}  ${seen}`);
  }
  if (words.length > 1) {
    const sum = words.map((word) => (OPERATORS.has(word) ? word : verdictOf(word))).join(' ');
    lines.push(`  ${sum} = ${found ? 'yes' : 'no'}`);
  }
  return { lines, found, remarks };
}

function evidence(type: string, pattern: string, delimiter: string, subject: Subject, masker: Masker): string {
  const kind = /^(?:grain|pillar)/.exec(type)?.[0];
  if (type === 'ipcidr') {
    const addresses = subject.grains.get(pattern.includes(':') ? 'ipv6' : 'ipv4') ?? [];
    return `its addresses are ${[addresses].flat().map(str).join(', ') || 'not known'}`;
  }
  if (kind === undefined) return `its id is ${repr(subject.id)}`;
  const steps = pattern.split(delimiter).slice(0, -1);
  if (steps[0] === '*') return `every ${kind} key was tried`;
  for (let path = steps; path.length > 0; path = path.slice(0, -1)) {
    const value = traverse(kind === 'grain' ? subject.grains : subject.pillar, path);
    if (value === undefined) continue;
    const shown = repr(masker.maskValue(value, path.some(isSecretName)));
    return `${kind} ${path.join(delimiter)} is ${shown.length > LONGEST_VALUE ? `${shown.slice(0, LONGEST_VALUE)}…` : shown}`;
  }
  return `${kind} ${steps[0]} is not set`;
}
