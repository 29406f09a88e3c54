import { dict, type Dict, formatDiagnostic } from '@salt-ts/core/internal';
import {
  fieldOf,
  REQUISITE_ARGUMENTS,
  type StateGraph,
  type StateNode,
  subscriptions,
  tagOf,
} from '@salt-ts/state-compiler/internal';
import { type Report, unchanged } from './report.js';

/** A reaction that is due at the end of the run. */
export interface Listener {
  readonly node: StateNode;
  /** Its return is filed under this chunk, as `listener_<ID>` and `mod_watch`. */
  readonly shownAs: Dict;
}

export interface DueListeners {
  readonly listeners: readonly Listener[];
  /** A failed return for each item that names no state. */
  readonly faults: readonly { readonly shownAs: Dict; readonly report: Report }[];
}

export function dueListeners(graph: StateGraph, changed: (node: StateNode) => boolean): DueListeners {
  const due = new Set<StateNode>();
  const faults = new Map<string, DueListeners['faults'][number]>();
  for (const { listeners, sources, missing } of subscriptions(graph)) {
    const fired = sources.some(changed);
    if (fired) for (const node of listeners) due.add(node);
    // Salt overlooks a bare ID that names nothing, and a listener that is not needed.
    if (!missing || missing.reference.scope === 'id' || (sources.length > 0 && !fired)) continue;
    const { scope, pattern } = missing.reference;
    const shownAs = dict({
      state: 'Listen_Error',
      __id__: `listen_${pattern}`,
      name: `listen_${scope}`,
      fun: 'Listen_Error',
    });
    const failure = unchanged(false, formatDiagnostic(missing.diagnostic));
    faults.set(tagOf(shownAs), { shownAs, report: { ...failure, name: `listen_${scope}:${pattern}`, rejected: true } });
  }
  return {
    listeners: [...due].map((node) => ({ node, shownAs: reactionChunk(node.chunk) })),
    faults: [...faults.values()],
  };
}

function reactionChunk(chunk: Dict): Dict {
  const own = [...chunk].filter(([key]) => typeof key !== 'string' || !REQUISITE_ARGUMENTS.has(key));
  return new Map(own).set('__id__', `listener_${fieldOf(chunk, '__id__')}`).set('fun', 'mod_watch');
}
