import { relative } from 'node:path';
import { type Dict, positionOf, type Span, str } from '@salt-ts/core/internal';
import { argumentsOf, argumentYaml, isConfidential } from '../diff/arguments.js';
import type { Masker } from '../diff/secrets.js';
import { fieldOf, functionOf, schedule, type StateGraph, type StateNode, subscriptions } from '../graph/index.js';

export interface ViewState {
  readonly id: string;
  readonly name: string;
  readonly function: string;
  readonly sls: string;
  /** As YAML. */
  readonly arguments: string;
  /** An index of `sources`, and the lines of the declaration. */
  readonly source: { readonly file: number; readonly from: number; readonly to: number } | undefined;
  /** Why it cannot run. */
  readonly faults: readonly string[];
}

/** `from` runs first. Both are indexes of `states`. */
export interface ViewLink {
  readonly from: number;
  readonly to: number;
  readonly kind: string;
}

/** A requisite graph as plain data, with secrets masked. */
export interface GraphView {
  readonly title: string;
  /** In the order of the run. */
  readonly states: readonly ViewState[];
  readonly links: readonly ViewLink[];
  readonly sources: readonly { readonly file: string; readonly text: string }[];
}

export interface Requisite {
  readonly from: StateNode;
  readonly to: StateNode;
  readonly kind: string;
  readonly span: () => Span | undefined;
}

/** Every pair of states that a requisite orders, once for each kind. */
export function requisitesOf(graph: StateGraph): Requisite[] {
  const found = new Map<string, Requisite>();
  const add = (one: Requisite): void => {
    const key = `${one.from.position} ${one.to.position} ${one.kind}`;
    if (!found.has(key)) found.set(key, one);
  };
  for (const node of graph.nodes) {
    for (const { kind, item, targets } of graph.edgesOf(node)) {
      if (kind === 'prerequired') continue;
      const span = (): Span | undefined => graph.locate(node.chunk, kind, item);
      for (const other of targets) {
        add(kind === 'prereq' ? { from: node, to: other, kind, span } : { from: other, to: node, kind, span });
      }
    }
  }
  for (const { sources, listeners } of subscriptions(graph)) {
    for (const from of sources) {
      for (const to of listeners) add({ from, to, kind: 'listen', span: () => undefined });
    }
  }
  return [...found.values()];
}

export function viewOf(title: string, graph: StateGraph, masker: Masker): GraphView {
  const steps = schedule(graph).filter(({ action }) => action === 'run');
  const indexes = new Map(steps.map(({ node }, index) => [node, index]));
  const sources: { file: string; text: string }[] = [];
  const sourceOf = (span: Span | undefined): ViewState['source'] => {
    if (!span) return undefined;
    const [file, text] = [relative('', span.source.file), span.source.text];
    if (!sources.some((one) => one.file === file)) sources.push({ file, text: masker.mask(text) });
    const from = positionOf(span).line;
    return { file: sources.findIndex((one) => one.file === file), from, to: lastLineOf(text, from) };
  };
  const states = steps.map(({ node, cycle }): ViewState => {
    const field = (key: string): string => masker.mask(fieldOf(node.chunk, key));
    const faults = [...(graph.unresolved.get(node) ?? []), ...(cycle ? [cycle] : [])];
    return {
      id: field('__id__'),
      name: field('name'),
      function: functionOf(node.chunk),
      sls: field('__sls__'),
      arguments: showArguments(node.chunk, masker),
      source: sourceOf(graph.locate(node.chunk)),
      faults: faults.map(({ message }) => masker.mask(message)),
    };
  });
  const links = requisitesOf(graph).map(({ from, to, kind }) => ({
    from: indexes.get(from) ?? 0,
    to: indexes.get(to) ?? 0,
    kind,
  }));
  return { title, states, links, sources };
}

/** The indexes of the states of each SLS, in the order in which the SLS first runs. */
export function bySls({ states }: GraphView): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [index, { sls }] of states.entries()) if (!groups.get(sls)?.push(index)) groups.set(sls, [index]);
  return groups;
}

function showArguments(chunk: Dict, masker: Masker): string {
  const shown: Dict = new Map();
  for (const [key, value] of argumentsOf(chunk)) {
    shown.set(key, masker.maskValue(value, isConfidential(chunk, str(key))));
  }
  return argumentYaml(shown);
}

/** A declaration ends with the last line that is indented under its ID. */
function lastLineOf(text: string, first: number): number {
  const lines = text.split('\n');
  const depth = (lines[first - 1] ?? '').search(/\S/);
  let last = first;
  for (let at = first; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (/^\s*(?:$|#|\{[%#])/.test(line)) continue;
    if (line.search(/\S/) <= depth) break;
    last = at + 1;
  }
  return last;
}
