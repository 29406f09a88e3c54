import { commonRuns, type Dict } from '@salt-ts/core/internal';
import { buildGraph, fieldOf, ORDERING_REQUISITES, schedule } from '../graph/index.js';
import { identical } from './identical.js';

/** Beside the order of the low data, these decide the order of a run. */
const ORDERING = [...ORDERING_REQUISITES, 'name', '__sls__', '__sls_included_from__'];

/** The old chunk of each new one. A module and ID name a state, and its name counts only among several. */
export function pairUp(before: readonly Dict[], after: readonly Dict[]): Map<Dict, Dict> {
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
export function movesOf(
  before: readonly Dict[],
  after: readonly Dict[],
  olds: ReadonlyMap<Dict, Dict>,
): Map<Dict, Dict | null> {
  const keepsPlace = (chunk: Dict, old: Dict | undefined): boolean =>
    olds.get(chunk) === old && ORDERING.every((key) => identical(chunk.get(key), old?.get(key)));
  if (before.length === after.length && after.every((chunk, at) => keepsPlace(chunk, before[at]))) return new Map();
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
