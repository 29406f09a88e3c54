import { didYouMean, type Dict, equals, isDict, str, traverse, type Value } from '@salt-ts/core/internal';
import type { PillarOrigin } from '@salt-ts/pillar/internal';
import { dumpYaml } from '@salt-ts/renderer/internal';
import { argumentYaml } from '../diff/arguments.js';
import { isSecretName, NO_MASK, Secrets } from '../diff/secrets.js';
import { isError } from '../offline/minion.js';
import { type Answer, type Inquiry, remarksOf, whereIs } from './subject.js';

/** Each file and line that set a key, in the order merged. */
export async function explainPillar({ minion, showSecrets }: Inquiry, key: string, delimiter: string): Promise<Answer> {
  const traced = await minion.pillar();
  const steps = key.split(delimiter);
  const { path, value, parent } = walk(traced.pillar, steps);
  const origins = traced.origins(path);
  const masker = showSecrets
    ? NO_MASK
    : new Secrets().learn(traced.pillar).learn(origins.map((one) => one.value).filter(isDict));
  const masked = (one: Value): Value => masker.maskValue(one, steps.some(isSecretName));
  const history = origins.flatMap((origin, at) => [
    `  ${at + 1}. ${sourceOf(origin)}: ${fateOf(origin, value, at === origins.length - 1, origins.length)}`,
    ...block(masked(origin.value), '       '),
  ]);

  const remarks = remarksOf([...traced.diagnostics, ...minion.hostCalls], masker);
  const head = `${minion.settings.id}: pillar ${key}`;
  if (value !== undefined) {
    const lines = [`${head} is`, ...block(masked(value), '  '), 'Set by, in order:', ...history];
    return { lines, found: !traced.diagnostics.some(isError), remarks };
  }
  const { depth, value: last } = parent;
  const [name, wanted] = [depth === 0 ? 'The pillar' : steps.slice(0, depth).join(delimiter), steps[depth] ?? ''];
  const setAt = depth === 0 ? undefined : traced.origins(path.slice(0, depth)).at(-1);
  const keys = isDict(last) ? Array.from(last.keys(), str) : [];
  const advice = didYouMean(wanted, keys) ?? (keys.length > 0 ? `it has ${keys.join(', ')}` : undefined);
  const why = `  ${name}${setAt ? `, last set by ${sourceOf(setAt)},` : ''} has no "${wanted}"${advice ? `: ${advice}` : ''}`;
  const past = history.length > 0 ? ['It was set by:', ...history] : [];
  return { lines: [`${head} is not set`, masker.mask(why), ...past], found: false, remarks };
}

/** The keys and indexes that `pillar.get` would follow, and how far it gets. */
function walk(
  pillar: Dict,
  steps: readonly string[],
): { path: Value[]; value?: Value; parent: { depth: number; value: Value } } {
  const path: Value[] = [];
  let at: Value = pillar;
  for (const [depth, step] of steps.entries()) {
    const next = traverse(at, [step]);
    if (next === undefined) return { path: [...path, ...steps.slice(depth)], parent: { depth, value: at } };
    path.push(...stepsTo(at, step));
    at = next;
  }
  return { path, value: at, parent: { depth: steps.length, value: at } };
}

function stepsTo(parent: Value, step: string): Value[] {
  const keyIn = (dict: Dict): Value | undefined =>
    traverse(new Map(Array.from(dict.keys(), (key) => [key, key])), [step]);
  if (!Array.isArray(parent)) return [(isDict(parent) ? keyIn(parent) : undefined) ?? step];
  for (const [index, item] of parent.entries()) {
    const key = isDict(item) ? keyIn(item) : undefined;
    if (key !== undefined) return [index, key];
  }
  return [(Number(step) + parent.length) % parent.length];
}

function sourceOf({ span, sls, saltenv }: PillarOrigin): string {
  if (!span) return 'the project file or --pillar';
  return `${whereIs(span)} (SLS ${sls}${saltenv === 'base' ? '' : ` in ${saltenv}`})`;
}

function fateOf({ value }: PillarOrigin, final: Value | undefined, isLast: boolean, all: number): string {
  if (final === undefined) return 'lost when a key above it was replaced';
  if (isLast && equals(value, final)) return all > 1 ? 'wins' : 'the only one';
  if (isDict(value) && isDict(final) && [...value.keys()].every((key) => final.has(key))) return 'merged';
  const isPartOf = (whole: Value[], part: Value[]): boolean =>
    part.every((item) => whole.some((other) => equals(item, other)));
  return Array.isArray(value) && Array.isArray(final) && isLast && isPartOf(final, value) ? 'merged' : 'overridden';
}

function block(value: Value, indent: string): string[] {
  const isCollection = isDict(value) || Array.isArray(value);
  const text = isCollection
    ? argumentYaml(value)
    : dumpYaml([value], { flowStyle: true, width: -1, allowUnicode: true }).slice(1, -2);
  return text
    .trimEnd()
    .split('\n')
    .map((line) => indent + line);
}
