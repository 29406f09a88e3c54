import { relative } from 'node:path';
import {
  commonRuns,
  type Diagnostic,
  diagnosticsOf,
  type Dict,
  once,
  positionOf,
  str,
  toPlain,
  type Value,
} from '@salt-ts/core/internal';
import { buildGraph, fieldOf, functionOf, schedule } from '../graph/index.js';
import { argumentsOf, argumentYaml, isConfidential, sameArguments, secretsOf } from './arguments.js';
import { FileComparer } from './compare-files.js';
import { identical } from './identical.js';
import { argumentLines } from './lines.js';
import type { ArgumentChange, FileChange, MinionDiff, Problem, StateChange } from './report.js';
import type { Masker } from './secrets.js';
import type { Side } from './side.js';

/** The diff of the file says what these do. */
const SHOWN_AS_FILE = new Set<Value>(['contents', 'dataset']);

export interface Comparison {
  readonly labels: readonly [string, string];
  readonly reuses: boolean;
}

export async function compareSides(before: Side, after: Side, { labels, reuses }: Comparison): Promise<MinionDiff> {
  const masker = once(() => secretsOf(...[before, after].map(({ inputs, low }) => ({ pillar: inputs.pillar, low }))));
  const errors = [before, after].flatMap((side, at) =>
    side.errors.map((one) => ({ revision: labels[at] ?? '', ...problemOf(one, masker()) })),
  );
  const files = new FileComparer(before, after, masker, reuses);
  const states = errors.length > 0 ? [] : await stateChanges(before, after, files, masker);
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
): Promise<StateChange[]> {
  const olds = pairUp(before.low, after.low);
  const same = after.low.map((chunk) => sameArguments(olds.get(chunk), chunk));
  const inStep =
    before.low.length === after.low.length && after.low.every((one, at) => olds.get(one) === before.low[at]);
  const moved = inStep && !same.includes(false) ? new Map<Dict, Dict | null>() : movesOf(before.low, after.low, olds);
  const describe = (change: StateChange['change'], chunk: Dict): StateChange => {
    const field = (key: string): string => masker().mask(fieldOf(chunk, key));
    const names = { id: field('__id__'), name: field('name'), sls: field('__sls__') };
    return { change, function: functionOf(chunk), ...names, arguments: [], files: [] };
  };

  const kept = new Set(olds.values());
  const changes = before.low.filter((chunk) => !kept.has(chunk)).map((chunk) => describe('removed', chunk));
  for (const [at, chunk] of after.low.entries()) {
    const old = olds.get(chunk);
    const own = await files.compare(old && { side: before, chunk: old }, { side: after, chunk }, same[at] ?? false);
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

/** The old chunk of each new one. A module and ID name a state, and its name counts only among several. */
function pairUp(before: readonly Dict[], after: readonly Dict[]): Map<Dict, Dict> {
  const sameState = (a: Dict, b: Dict | undefined): boolean =>
    a.get('__id__') === b?.get('__id__') && a.get('state') === b?.get('state') && a.get('name') === b?.get('name');
  if (before.length === after.length && after.every((chunk, at) => sameState(chunk, before[at]))) {
    return new Map(after.map((chunk, at) => [chunk, before[at] as Dict]));
  }
  const pairs = new Map<Dict, Dict>();
  const olds = byDeclaration(before);
  for (const [key, chunks] of byDeclaration(after)) {
    const candidates = olds.get(key) ?? [];
    const byName = new Map(candidates.map((old) => [fieldOf(old, 'name'), old]));
    for (const chunk of chunks) {
      const old = chunks.length === 1 && candidates.length === 1 ? candidates[0] : byName.get(fieldOf(chunk, 'name'));
      byName.delete(fieldOf(chunk, 'name'));
      if (old) pairs.set(chunk, old);
    }
  }
  return pairs;
}

function byDeclaration(low: readonly Dict[]): Map<string, Dict[]> {
  const groups = new Map<string, Dict[]>();
  for (const chunk of low) {
    const key = `${fieldOf(chunk, 'state')}\0${fieldOf(chunk, '__id__')}`;
    if (!groups.get(key)?.push(chunk)) groups.set(key, [chunk]);
  }
  return groups;
}

/** The fewest states whose moving explains the new order of the run, each with the one that it now follows. */
function movesOf(
  before: readonly Dict[],
  after: readonly Dict[],
  olds: ReadonlyMap<Dict, Dict>,
): Map<Dict, Dict | null> {
  const runOrder = (low: readonly Dict[]): Dict[] =>
    schedule(buildGraph({ low: [...low], locate: () => undefined }))
      .filter(({ action }) => action === 'run')
      .map(({ node }) => node.chunk);
  const places = new Map(runOrder(before).map((chunk, at) => [chunk, String(at)]));
  const order = runOrder(after);
  const marks = order.map((chunk) => places.get(olds.get(chunk) ?? chunk) ?? 'new');
  const stayed = new Uint8Array(order.length);
  for (const run of commonRuns([...places.values()], marks)) stayed.fill(1, run.new, run.new + run.length);
  const moved = order.flatMap((chunk, at) => (stayed[at] || marks[at] === 'new' ? [] : [[chunk, at] as const]));
  return new Map(moved.map(([chunk, at]) => [chunk, order[at - 1] ?? null]));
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
  } else if (now.get('name') === chunk.get('__id__')) now.delete('name');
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
