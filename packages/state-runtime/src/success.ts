import { type Dict, isDict, type Value } from '@salt-ts/core/internal';
import type { StateGraph } from '@salt-ts/state-compiler/internal';

/**
 * Whether a run counts as a success. To Salt an empty one does not. A failure is forgiven
 * if every state with an `onfail` on it has `onfail_stop: False`, and they all succeeded.
 */
export function runSucceeded(graph: StateGraph, returns: Dict): boolean {
  const failed = (tag: Value): boolean => {
    const entry = returns.get(tag);
    return !isDict(entry) || entry.get('result') === false;
  };
  const failures = [...returns.keys()].filter(failed);
  if (failures.length === 0) return returns.size > 0;
  const forgiven = new Map<Value, boolean>();
  for (const handler of graph.nodes) {
    const forgives = handler.chunk.get('onfail_stop') === false && !failed(handler.tag);
    for (const { kind, targets } of graph.edgesOf(handler)) {
      if (kind === 'onfail') for (const { tag } of targets) forgiven.set(tag, forgives && forgiven.get(tag) !== false);
    }
  }
  return failures.every((tag) => forgiven.get(tag));
}
