import type { Diagnostic } from '@salt-ts/core/internal';
import { labelOf } from './chunk.js';
import type { Edge, StateGraph } from './graph.js';
import type { StateNode } from './state-index.js';

const LONGEST_PATH = 40;

/** `path` leads from a state to the one whose `closing` edge points back at it. */
export function cycleDiagnostic(graph: StateGraph, path: readonly StateNode[], closing: Edge): Diagnostic {
  const shown = path.length > LONGEST_PATH ? path.slice(0, LONGEST_PATH) : path;
  const labels = shown.map((node) => labelOf(node.chunk));
  if (shown !== path) labels.push(`(${path.length - shown.length} more)`);
  const last = path.at(-1);
  return {
    severity: 'error',
    code: 'requisite-cycle',
    message: `recursive requisites: ${[...labels, labels[0]].join(' -> ')}`,
    span: last && graph.locate(last.chunk, closing.kind, closing.item),
    help: 'each state waits for the next, so remove one of these requisites',
  };
}

const PLAIN_KINDS = new Set(['require', 'watch', 'onchanges']);

/**
 * Pairs of states that name each other outright, as `module: ID`. Salt refuses a whole run for these,
 * while any other cycle fails only its own states.
 */
export function mutualRequisites(graph: StateGraph): Diagnostic[] {
  const named = new Map<StateNode, Set<StateNode>>();
  const found: Diagnostic[] = [];
  for (const node of graph.nodes) {
    for (const edge of graph.edgesOf(node)) {
      const [target] = edge.targets;
      if (!target || !PLAIN_KINDS.has(edge.kind) || edge.reference?.scope !== target.chunk.get('state')) continue;
      if (edge.reference?.pattern !== target.chunk.get('__id__') || edge.targets.length > 1) continue;
      if (named.get(node)?.has(target)) continue;
      named.set(node, (named.get(node) ?? new Set<StateNode>()).add(target));
      if (named.get(target)?.has(node))
        found.push(cycleDiagnostic(graph, target === node ? [node] : [target, node], edge));
    }
  }
  return found;
}
