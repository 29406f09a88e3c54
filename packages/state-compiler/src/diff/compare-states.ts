import { relative } from 'node:path';
import {
  type Diagnostic,
  diagnosticsOf,
  type Dict,
  once,
  positionOf,
  str,
  toPlain,
  type Value,
} from '@salt-ts/core/internal';
import { fieldOf, functionOf } from '../graph/index.js';
import { argumentsOf, argumentYaml, isConfidential, sameArguments, secretsOf } from './arguments.js';
import { FileComparer } from './compare-files.js';
import { identical } from './identical.js';
import { argumentLines } from './lines.js';
import { movesOf, pairUp } from './pairing.js';
import type { ArgumentChange, FileChange, MinionDiff, Problem, StateChange } from './report.js';
import type { Masker } from './secrets.js';
import type { Side } from './side.js';
import { UntouchedFiles } from './untouched.js';

/** The diff of the file says what these do. */
const SHOWN_AS_FILE = new Set<Value>(['contents', 'dataset']);

export interface Comparison {
  readonly labels: readonly [string, string];
  readonly reuses: boolean;
}

export async function compareSides(before: Side, after: Side, { labels, reuses }: Comparison): Promise<MinionDiff> {
  // Templates may take a secret out of the pillar, so it is learnt as it was before them.
  const versions = await Promise.all(
    [before, after].map(async ({ minion, low }) => ({ ...(await minion.pillar()), low })),
  );
  const masker = once(() => secretsOf(...versions));
  const errors = [before, after].flatMap((side, at) =>
    side.errors.map((one) => ({ revision: labels[at] ?? '', ...problemOf(one, masker()) })),
  );
  const files = new FileComparer(masker);
  const states = errors.length > 0 ? [] : await stateChanges(before, after, files, masker, reuses);
  const doubts = [
    ...before.minion.hostCalls,
    ...after.minion.hostCalls,
    ...files.faults.flatMap((one) => diagnosticsOf(one)),
  ];
  return { id: after.minion.settings.id, states, errors, warnings: doubts.map((one) => problemOf(one, masker())) };
}

async function stateChanges(
  before: Side,
  after: Side,
  files: FileComparer,
  masker: () => Masker,
  reuses: boolean,
): Promise<StateChange[]> {
  const olds = pairUp(before.low, after.low);
  const same = after.low.map((chunk) => sameArguments(olds.get(chunk), chunk));
  const moved = movesOf(before.low, after.low, olds);
  const describe = (change: StateChange['change'], chunk: Dict): StateChange => {
    const field = (key: string): string => masker().mask(fieldOf(chunk, key));
    const names = { id: field('__id__'), name: field('name'), sls: field('__sls__') };
    return { change, function: functionOf(chunk), ...names, arguments: [], files: [] };
  };

  const untouched = new UntouchedFiles(before, after);
  const kept = new Set(olds.values());
  const changes = before.low.filter((chunk) => !kept.has(chunk)).map((chunk) => describe('removed', chunk));
  for (const [at, chunk] of after.low.entries()) {
    const old = olds.get(chunk);
    const isUntouched = reuses && same[at] && (await untouched.has(chunk));
    const own = isUntouched ? [] : await files.compare(old && { side: before, chunk: old }, { side: after, chunk });
    const altered = same[at] ? [] : argumentChanges(old, chunk, own, masker());
    const previous = moved.get(chunk);
    const isAltered = own.length + altered.length > 0;
    if (old && !isAltered && previous === undefined) continue;
    changes.push({
      ...describe(old ? (isAltered ? 'altered' : 'moved') : 'added', chunk),
      ...(previous !== undefined && { follows: previous && masker().mask(fieldOf(previous, '__id__')) }),
      arguments: altered,
      files: own,
    });
  }
  return changes;
}

function argumentChanges(
  old: Dict | undefined,
  chunk: Dict,
  files: readonly FileChange[],
  masker: Masker,
): ArgumentChange[] {
  const [was, now] = [old ? argumentsOf(old) : new Map<Value, Value>(), argumentsOf(chunk)];
  if (old) {
    for (const key of ['fun', '__sls__', '__env__']) {
      was.set(key, old.get(key) ?? null);
      now.set(key, chunk.get(key) ?? null);
    }
  } else now.delete('name');
  const hasDiff = files.some(({ diff }) => diff !== undefined);
  return [...new Set([...now.keys(), ...was.keys()])].flatMap((key) => {
    if (identical(was.get(key), now.get(key)) || (hasDiff && SHOWN_AS_FILE.has(key))) return [];
    const name = str(key);
    const secret = isConfidential(chunk, name) || (old !== undefined && isConfidential(old, name));
    const [before, after] = [was.get(key), now.get(key)].map((one) =>
      one === undefined ? undefined : masker.maskValue(one, secret),
    );
    const yaml = (value: Value | undefined): string =>
      value === undefined ? '' : argumentYaml(new Map([[key, value]]));
    return {
      name,
      ...(before !== undefined && { before: toPlain(before) }),
      ...(after !== undefined && { after: toPlain(after) }),
      diff: argumentLines(yaml(before), yaml(after)),
    };
  });
}

/** No excerpt and no rendered line, since the faulty line may hold a secret that was never learnt. */
function problemOf({ code, message, span, help }: Diagnostic, masker: Masker): Problem {
  const advice = help?.replace(/(?:; )?this line rendered as:.*/s, '');
  return {
    code,
    message: masker.mask(advice ? `${message} (${advice})` : message),
    ...(span && { file: relative('', span.source.file), line: positionOf(span).line }),
  };
}
