import type { Edge, RequisiteKind, StateNode } from '@salt-ts/state-compiler/internal';
import { hasChanges, type Report } from './report.js';

/** What a state's requisites say that it should do. */
export type Verdict =
  | { readonly action: 'run'; readonly triggers: readonly StateNode[] }
  | { readonly action: 'fail'; readonly failed: readonly StateNode[] }
  | { readonly action: 'skip'; readonly because: 'prereq' | 'onfail' | 'onchanges' };

/** How the targets of one edge came out. */
export interface Tally {
  readonly count: number;
  readonly failed: readonly StateNode[];
  /** Those that have changes and did not fail. */
  readonly changed: readonly StateNode[];
  /** How many would change, in a dry run. */
  readonly undecided: number;
  /** How many `onchanges` or `onfail` skipped. They do not satisfy an `_any` requisite. */
  readonly skipped: number;
}

export function tally(targets: readonly StateNode[], reportOf: (node: StateNode) => Report | undefined): Tally {
  const [failed, changed]: [StateNode[], StateNode[]] = [[], []];
  let [undecided, skipped] = [0, 0];
  for (const target of targets) {
    const report = reportOf(target);
    if (!report || report.result === false) failed.push(target);
    else {
      if (hasChanges(report)) changed.push(target);
      if (report.result === null) undecided += 1;
      if (report.extra?.['__state_ran__'] === false) skipped += 1;
    }
  }
  return { count: targets.length, failed, changed, undecided, skipped };
}

const RUN: Verdict = { action: 'run', triggers: [] };

export function judge(edges: readonly Edge[], tallyOf: (edge: Edge) => Tally): Verdict {
  if (edges.length === 0) return RUN;
  const kinds = new Map<RequisiteKind, Tally[]>();
  for (const edge of edges) {
    const tallies = kinds.get(edge.kind);
    if (tallies) tallies.push(tallyOf(edge));
    else kinds.set(edge.kind, [tallyOf(edge)]);
  }
  const some = (kind: RequisiteKind, test: (one: Tally) => boolean): boolean => kinds.get(kind)?.some(test) ?? false;
  const lacks = (kind: RequisiteKind, test: (one: Tally) => boolean): boolean => kinds.has(kind) && !some(kind, test);

  const failed: StateNode[] = [];
  for (const [kind, tallies] of kinds) {
    if (kind.startsWith('onfail') || !tallies.some(hasFailure)) continue;
    const excused = kind.endsWith('_any') && tallies.some(kind === 'onchanges_any' ? hasChange : hasRunWell);
    if (!excused) for (const one of tallies) for (const node of one.failed) failed.push(node);
  }
  if (failed.length > 0) return { action: 'fail', failed: [...new Set(failed)] };

  if (lacks('prereq', (one) => one.undecided > 0)) return { action: 'skip', because: 'prereq' };
  // A target that would change settles the matter, as soon as another would not.
  if (some('prereq', hasSuccess)) return RUN;

  const changesMet = some('onchanges', hasChange) || some('onchanges_any', hasChange);
  const watched = [...(kinds.get('watch') ?? []), ...(kinds.get('watch_any') ?? [])];
  const triggered = watched.some(hasChange);
  const onfailUnmet =
    lacks('onfail', hasNonSuccess) || lacks('onfail_any', hasNonSuccess) || some('onfail_all', hasSuccess);
  // In Salt an unmet onfail gives way when both an onchanges and a watch have fired.
  if (onfailUnmet && !(changesMet && triggered)) return { action: 'skip', because: 'onfail' };
  if (!changesMet && (kinds.has('onchanges') || kinds.has('onchanges_any')))
    return { action: 'skip', because: 'onchanges' };
  return triggered ? { action: 'run', triggers: watched.flatMap((one) => one.changed) } : RUN;
}

const hasFailure = (one: Tally): boolean => one.failed.length > 0;
const hasRunWell = (one: Tally): boolean => one.failed.length + one.skipped < one.count;
const hasChange = (one: Tally): boolean => one.changed.length > 0;
const hasSuccess = (one: Tally): boolean => one.failed.length + one.undecided < one.count;
/** To `onfail`, a state that a dry run leaves undecided may yet fail. */
const hasNonSuccess = (one: Tally): boolean => one.failed.length + one.undecided > 0;
