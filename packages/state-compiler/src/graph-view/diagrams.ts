import { printableLine } from '@salt-ts/core/internal';
import { bySls, type GraphView, type ViewState } from './model.js';

const LONGEST_LABEL = 60;

/** The states of one `names` list share an ID, so the name is shown when it says more. */
function labelLines({ id, name, function: fun }: ViewState): string[] {
  return [id, fun, ...(name === id ? [] : [name])].map((text) => {
    const characters = Array.from(printableLine(text));
    return characters.length > LONGEST_LABEL
      ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…`
      : characters.join('');
  });
}

/** Mermaid reads markup and Markdown inside quotes, so all but plain characters become entities. */
function mermaidText(text: string): string {
  return text.replace(/[^\p{L}\p{N} .,/:=@_…-]/gu, (char) => `#${char.codePointAt(0)};`);
}

export function toMermaid(view: GraphView): string {
  const lines = ['flowchart LR'];
  for (const [group, [sls, members]] of [...bySls(view)].entries()) {
    lines.push(`  subgraph g${group}["${mermaidText(printableLine(sls))}"]`);
    for (const index of members) {
      const label = labelLines(view.states[index] as ViewState).map(mermaidText);
      lines.push(`    s${index}["${label.join('<br>')}"]`);
    }
    lines.push('  end');
  }
  for (const { from, to, kind } of view.links) {
    lines.push(`  s${from} ${kind === 'require' ? '-->' : `-. ${kind} .->`} s${to}`);
  }
  for (const [index, { faults }] of view.states.entries()) {
    if (faults.length > 0) lines.push(`  style s${index} stroke:#d1242f,stroke-width:3px`);
  }
  return `${lines.join('\n')}\n`;
}

function dotText(...lines: string[]): string {
  return `"${lines.map((line) => line.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')).join('\\n')}"`;
}

export function toDot(view: GraphView): string {
  const lines = [
    `digraph ${dotText(printableLine(view.title))} {`,
    '  rankdir=LR;',
    '  graph [fontname="sans-serif", style=rounded, color=gray];',
    '  node [fontname="sans-serif", shape=box, style=rounded];',
    '  edge [fontname="sans-serif", fontsize=10];',
  ];
  for (const [group, [sls, members]] of [...bySls(view)].entries()) {
    lines.push(`  subgraph cluster_${group} {`, `    label=${dotText(printableLine(sls))};`);
    for (const index of members) {
      const state = view.states[index] as ViewState;
      lines.push(
        `    s${index} [label=${dotText(...labelLines(state))}${state.faults.length > 0 ? ', color=red' : ''}];`,
      );
    }
    lines.push('  }');
  }
  for (const { from, to, kind } of view.links) {
    lines.push(`  s${from} -> s${to}${kind === 'require' ? '' : ` [label="${kind}", style=dashed]`};`);
  }
  return `${lines.join('\n')}\n}\n`;
}
