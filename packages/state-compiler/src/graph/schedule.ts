import type { Diagnostic } from '@salt-ts/core/internal';
import { cycleDiagnostic } from './cycles.js';
import type { Edge, StateGraph } from './graph.js';
import type { StateNode } from './state-index.js';

export interface Step {
  readonly node: StateNode;
  /** A probe is the dry run that tells a `prereq` whether its target would change. */
  readonly action: 'run' | 'probe';
  /** Set on the state that closes a cycle. It fails, and through it so do the others. */
  readonly cycle?: Diagnostic | undefined;
  /** Some of its requisites had yet to run when its turn came. Salt judges such a probe differently. */
  readonly pulled: boolean;
}

/** A step that waits for its requisites, with how far it has got through them. */
interface Frame extends Pick<Step, 'node' | 'action'> {
  readonly stepsBefore: number;
  readonly edges: readonly Edge[];
  edge: number;
  target: number;
}

const UNSEEN = 0;
const OPEN = 1;
const DONE = 2;

/**
 * The order of a run: each of `roots` in turn, after whatever it depends on and has not yet run.
 * It does not depend on any result. The walk keeps its own stack, so a chain may be of any length.
 */
export function schedule(graph: StateGraph, roots: readonly StateNode[] = graph.nodes): Step[] {
  const steps: Step[] = [];
  const stack: Frame[] = [];
  const marks = { run: new Uint8Array(graph.nodes.length), probe: new Uint8Array(graph.nodes.length) };
  // Many states may require one large SLS. Its states are looked at once.
  const walked = { run: new Set<readonly StateNode[]>(), probe: new Set<readonly StateNode[]>() };

  const open = (node: StateNode, action: Step['action']): void => {
    marks[action][node.position] = OPEN;
    stack.push({
      node,
      action,
      stepsBefore: steps.length,
      edges: awaitedEdges(graph, node, action),
      edge: 0,
      target: 0,
    });
  };
  const close = ({ node, action, stepsBefore }: Frame, cycle?: Diagnostic): void => {
    marks[action][node.position] = DONE;
    stack.pop();
    steps.push({ node, action, cycle, pulled: steps.length > stepsBefore });
  };
  // With `prereq: [a, b]`, where b requires a, a cannot run before b is probed. The probe then goes without it.
  const unwindTo = (probe: Frame): void => {
    for (const { node, action } of stack.splice(stack.lastIndexOf(probe) + 1)) marks[action][node.position] = UNSEEN;
  };
  const advance = (frame: Frame, edge: Edge): void => {
    const action = edge.kind === 'prereq' ? 'probe' : 'run';
    const target = walked[action].has(edge.targets) ? undefined : edge.targets[frame.target++];
    if (!target) {
      if (edge.targets.length > 1 && frame.action === 'run') walked[action].add(edge.targets);
      frame.edge += 1;
      frame.target = 0;
    } else if (marks[action][target.position] === UNSEEN) open(target, action);
    else if (marks[action][target.position] === OPEN) {
      const loop = stack.slice(stack.findLastIndex((one) => one.node === target && one.action === action));
      const probe = loop.findLast((one) => one.action === 'probe');
      if (probe) unwindTo(probe);
      else
        close(
          frame,
          cycleDiagnostic(
            graph,
            loop.map((one) => one.node),
            edge,
          ),
        );
    }
  };

  for (const root of roots) {
    if (marks.run[root.position] === UNSEEN) open(root, 'run');
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const edge = frame.edges[frame.edge];
      if (edge) advance(frame, edge);
      else close(frame);
    }
  }
  return steps;
}

/** The edges whose targets come before a step. A probe comes before the states that asked for it. */
export function awaitedEdges(graph: StateGraph, node: StateNode, action: Step['action']): readonly Edge[] {
  if (graph.unresolved.has(node)) return [];
  const edges = graph.edgesOf(node);
  return action === 'run' ? edges : edges.filter((edge) => edge.kind !== 'prerequired');
}
