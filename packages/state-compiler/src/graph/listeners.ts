import type { Diagnostic } from '@salt-ts/core/internal';
import { itemsOf, missingTarget, type StateGraph } from './graph.js';
import { type Reference, referenceOf, type StateNode } from './state-index.js';

/** One item of `listen` or `listen_in`: the `listeners` react at the end of the run if one of `sources` changed. */
export interface Subscription {
  readonly listeners: readonly StateNode[];
  readonly sources: readonly StateNode[];
  /** Set when the item names nothing, which leaves one of the two lists empty. */
  readonly missing?: { readonly reference: Reference; readonly diagnostic: Diagnostic };
}

/** Unlike the other requisites, these take no globs and no `sls`. */
export function subscriptions(graph: StateGraph): Subscription[] {
  const found: Subscription[] = [];
  for (const node of graph.nodes) {
    for (const kind of ['listen', 'listen_in']) {
      if (!node.chunk.has(kind)) continue;
      for (const [item, written] of itemsOf(node.chunk.get(kind)).entries()) {
        const reference = referenceOf(written) ?? { scope: 'id', pattern: '' };
        const others = graph.index().findExact(reference);
        const ends =
          kind === 'listen' ? { listeners: [node], sources: others } : { listeners: others, sources: [node] };
        if (others.length > 0) found.push(ends);
        else {
          const diagnostic = missingTarget(
            graph.index(),
            node.chunk,
            kind,
            written,
            graph.locate(node.chunk, kind, item),
          );
          found.push({ ...ends, missing: { reference, diagnostic } });
        }
      }
    }
  }
  return found;
}
