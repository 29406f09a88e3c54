import { type Diagnostic, type Dict, once, repr, type Span, type Value } from '@salt-ts/core/internal';
import type { Compiled } from '../types.js';
import { fieldOf, tagOf } from './chunk.js';
import { ORDERING_REQUISITES, type RequisiteKind } from './keywords.js';
import { type Reference, referenceOf, StateIndex, type StateNode } from './state-index.js';

/** One item of a requisite list. Items that name the same states share their `targets` array. */
export interface Edge {
  readonly kind: RequisiteKind;
  /** Undefined for the far end of a `prereq`, which nobody wrote. */
  readonly reference: Reference | undefined;
  /** The item's place in its list. */
  readonly item: number;
  readonly targets: readonly StateNode[];
}

export interface StateGraph {
  /** In the order of the low data, each tag once. */
  readonly nodes: readonly StateNode[];
  /** In the order in which their targets are run. */
  edgesOf(node: StateNode): readonly Edge[];
  /** For each state that cannot run, its requisites that name nothing. */
  readonly unresolved: ReadonlyMap<StateNode, readonly Diagnostic[]>;
  readonly index: () => StateIndex;
  readonly locate: Compiled['locate'];
}

/** Resolves every requisite to its states. The kinds in `disabled` are ignored, as `disabled_requisites` asks. */
export function buildGraph(compiled: Pick<Compiled, 'low' | 'locate'>, disabled: readonly string[] = []): StateGraph {
  const nodes = nodesOf(compiled.low);
  const index = once(() => new StateIndex(nodes));
  const locate: Compiled['locate'] = (chunk, argument, item) => compiled.locate(chunk, argument, item);
  const kinds = ORDERING_REQUISITES.filter((kind) => !disabled.includes(kind));
  const unresolved = new Map<StateNode, Diagnostic[]>();

  const edges = nodes.map((node) => {
    const own: Edge[] = [];
    for (const kind of kinds) {
      const items = node.chunk.get(kind);
      if (items === undefined) continue;
      for (const [item, written] of itemsOf(items).entries()) {
        const reference = referenceOf(written);
        const targets = reference ? index().find(reference) : [];
        if (targets.length > 0) own.push({ kind, reference, item, targets });
        else {
          const fault = missingTarget(index(), node.chunk, kind, written, locate(node.chunk, kind, item));
          unresolved.set(node, [...(unresolved.get(node) ?? []), fault]);
        }
      }
    }
    return own;
  });

  // The compiler writes `prerequired` only on targets that it finds by name. A glob's targets must wait too.
  for (const node of nodes) {
    for (const { kind, targets } of edges[node.position]?.slice() ?? []) {
      if (kind !== 'prereq') continue;
      for (const target of targets) {
        edges[target.position]?.push({ kind: 'prerequired', reference: undefined, item: 0, targets: [node] });
      }
    }
  }
  return { nodes, edgesOf: (node) => edges[node.position] ?? [], unresolved, index, locate };
}

function nodesOf(low: readonly Dict[]): StateNode[] {
  const byTag = new Map<string, StateNode>();
  for (const chunk of low) {
    const tag = tagOf(chunk);
    if (!byTag.has(tag)) byTag.set(tag, { position: byTag.size, chunk, tag });
  }
  return [...byTag.values()];
}

/** The items of a requisite. One written without a list is its only item. */
export function itemsOf(requisite: Value | undefined): readonly Value[] {
  if (requisite === undefined || requisite === null) return [];
  return Array.isArray(requisite) ? requisite : [requisite];
}

export function missingTarget(index: StateIndex, chunk: Dict, kind: string, written: Value, span?: Span): Diagnostic {
  const owner = `the ${kind} of "${fieldOf(chunk, '__id__')}"`;
  const reference = referenceOf(written);
  if (!reference) {
    const help = 'write an ID, "module: ID" or "sls: name"';
    return { severity: 'error', code: 'malformed-requisite', message: `${owner} holds ${repr(written)}`, span, help };
  }
  const target = reference.scope === 'id' ? reference.pattern : `${reference.scope}: ${reference.pattern}`;
  const message = `${owner} names "${target}", which was not found in this run`;
  return { severity: 'error', code: 'missing-requisite', message, span, help: index.suggest(reference) };
}
