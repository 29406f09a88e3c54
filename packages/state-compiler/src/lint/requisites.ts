import type { Diagnostic, Span } from '@salt-ts/core/internal';
import { buildGraph, type Edge, schedule, type StateGraph, type StateNode, subscriptions } from '../graph/index.js';
import { lineAt } from './notes.js';
import type { Run } from './run.js';

const LONGEST_CYCLE_SHOWN = 10;

export function requisiteFaults(run: Run, disabled: readonly string[]): Diagnostic[] {
  const graph = buildGraph(run, disabled);
  const cycles = schedule(graph).flatMap(({ node, cycle }) =>
    cycle ? atEachLink(cycle, linksAround(graph, node)) : [],
  );
  const missing = [...graph.unresolved.values(), subscriptions(graph).flatMap((one) => one.missing?.diagnostic ?? [])];
  // What seems to be missing may be in a file that did not render.
  return [...cycles, ...missing.flat().filter(({ code }) => run.isComplete || code !== 'missing-requisite')];
}

/** Any requisite of a cycle may be the wrong one. */
function atEachLink(cycle: Diagnostic, links: readonly (Span | undefined)[]): Diagnostic[] {
  const help = '"sls" also means the states of every SLS that it includes, so name the states themselves';
  return (links.length > 0 ? links : [cycle.span]).map((span) =>
    span && /\bsls:/.test(lineAt(span)) ? { ...cycle, span, help } : { ...cycle, span: span ?? cycle.span },
  );
}

/** The requisites on the shortest way from a state back to itself. None when that way is long. */
function linksAround(graph: StateGraph, start: StateNode): (Span | undefined)[] {
  const seen = new Set<StateNode>();
  let ways: { node: StateNode; links: [StateNode, Edge][] }[] = [{ node: start, links: [] }];
  for (let length = 0; length < LONGEST_CYCLE_SHOWN; length++) {
    ways = ways.flatMap(({ node, links }) =>
      graph
        .edgesOf(node)
        .filter(({ kind }) => kind !== 'prereq')
        .flatMap((edge) =>
          edge.targets
            .filter((target) => !seen.has(target) && seen.add(target))
            .map((target) => ({ node: target, links: links.concat([[node, edge]]) })),
        ),
    );
    const closed = ways.find(({ node }) => node === start);
    if (closed) return closed.links.map(([{ chunk }, { kind, item }]) => graph.locate(chunk, kind, item));
  }
  return [];
}
