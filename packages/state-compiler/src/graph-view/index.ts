import { graphOf } from '../explain/state.js';
import { compileRun, type Inquiry } from '../explain/subject.js';
import { toDot, toMermaid } from './diagrams.js';
import { viewOf } from './model.js';
import { toHtml } from './page.js';

/** The requisite graph of a minion's run as `mermaid`, `dot` or `html`. */
export async function drawGraph(inquiry: Inquiry, format: string): Promise<{ text: string; remarks: string[] }> {
  const { compiled, masker, remarks } = await compileRun(inquiry);
  const { id } = inquiry.minion.settings;
  const view = viewOf(id, graphOf(inquiry.minion, compiled), masker);
  if (view.states.length === 0) remarks.push(`${id} has no states; choose another minion with --minion`);
  const print = format === 'html' ? toHtml : format === 'dot' ? toDot : toMermaid;
  return { text: print(view), remarks: [...remarks, ...view.states.flatMap(({ faults }) => faults)] };
}
