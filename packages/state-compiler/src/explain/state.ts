import { type Diagnostic, didYouMean, escapeRegex, matchGlob, str } from '@salt-ts/core/internal';
import { SlsTree } from '@salt-ts/fileserver/internal';
import { type Requisite, requisitesOf } from '../graph-view/model.js';
import { buildGraph, fieldOf, functionOf, schedule, type StateGraph, type StateNode } from '../graph/index.js';
import type { OfflineMinion } from '../offline/minion.js';
import type { Compiled, LoadedSls } from '../types.js';
import { type Answer, compileRun, type Inquiry, whereIs } from './subject.js';
import { topEntries } from './top-entries.js';

const MOST_LISTED = 40;

export function graphOf(minion: OfflineMinion, compiled: Compiled): StateGraph {
  return buildGraph(compiled, [minion.project.opts.get('disabled_requisites') ?? []].flat().map(str));
}

/** Why a state is in the run, and what it waits for. `wanted` is an ID, a name or an SLS. */
export async function explainState(inquiry: Inquiry, wanted: string): Promise<Answer> {
  const { minion } = inquiry;
  const { id } = minion.settings;
  const { compiled, masker, remarks } = await compileRun(inquiry);
  const graph = graphOf(minion, compiled);
  const withField = (field: string): StateNode[] => graph.nodes.filter(({ chunk }) => fieldOf(chunk, field) === wanted);
  const nodes = withField('__id__').length > 0 ? withField('__id__') : withField('name');
  const sls = compiled.sls.find(({ name }) => name === wanted);
  const answer = (lines: string[], found: boolean): Answer => ({
    lines: lines.map((line) => masker.mask(line)),
    found,
    remarks,
  });

  if (nodes.length === 0 && sls) {
    const own = withField('__sls__').map((node) => `  ${labelOf(node)}  ${whereIs(graph.locate(node.chunk))}`);
    const lines = [`${id}: SLS ${wanted}`, ...(await reasons(minion, compiled, sls)), ...section('It declares:', own)];
    return answer(lines, true);
  }
  if (nodes.length === 0)
    return answer([`${id}: "${wanted}" is not in the run`, ...(await absence(minion, compiled, wanted))], false);

  const steps = schedule(graph).filter(({ action }) => action === 'run');
  const requisites = requisitesOf(graph);
  const lines: string[] = [];
  for (const node of nodes) {
    const [name, saltenv] = [fieldOf(node.chunk, '__sls__'), fieldOf(node.chunk, '__env__')];
    const home = compiled.sls.find((one) => one.name === name && one.saltenv === saltenv);
    const at = steps.findIndex((step) => step.node === node);
    const faults = [...(graph.unresolved.get(node) ?? []), steps[at]?.cycle ?? []].flat();
    const waits = waitsOf(node, requisites);
    const followers = requisites.filter(({ from }) => from === node).map((one) => requisiteLine(one, one.to, 1));
    lines.push(
      ...(lines.length > 0 ? [''] : []),
      `${id}: ${labelOf(node)}`,
      `  declared at ${whereIs(graph.locate(node.chunk))}, step ${at + 1} of ${steps.length}`,
      ...(home ? await reasons(minion, compiled, home) : []),
      ...(waits.length > 0 ? section('It waits for:', waits) : ['It waits for no other state.']),
      ...section('These wait for it:', followers),
      ...section('It cannot run:', faults.map(faultLine)),
    );
  }
  return answer(lines, true);
}

const faultLine = ({ message, span, help }: Diagnostic): string =>
  `  ${whereIs(span)}: ${message}${help ? ` (${help})` : ''}`;

function section(heading: string, lines: readonly string[]): string[] {
  const more = lines.length > MOST_LISTED ? [`  and ${lines.length - MOST_LISTED} more`] : [];
  return lines.length === 0 ? [] : [heading, ...lines.slice(0, MOST_LISTED), ...more];
}

function labelOf({ chunk }: StateNode): string {
  const [id, name] = [fieldOf(chunk, '__id__'), fieldOf(chunk, 'name')];
  return `${functionOf(chunk)} ${id}${name === id ? '' : ` (${name})`}`;
}

function requisiteLine({ kind, span }: Requisite, other: StateNode, depth: number): string {
  const written = span();
  return `${'  '.repeat(depth)}${kind}: ${labelOf(other)}${written ? `  ${whereIs(written)}` : ''}`;
}

/** Its own requisites, each with those behind it as far as the list has room. */
function waitsOf(node: StateNode, requisites: readonly Requisite[]): string[] {
  const direct = (to: StateNode): Requisite[] => requisites.filter((one) => one.to === to);
  const seen = new Set([node, ...direct(node).map(({ from }) => from)]);
  const lines = (of: StateNode, depth: number): string[] =>
    direct(of).flatMap((one) => {
      if (depth > 1 && (seen.has(one.from) || seen.size > MOST_LISTED)) return [];
      seen.add(one.from);
      return [requisiteLine(one, one.from, depth), ...(one.from === node ? [] : lines(one.from, depth + 1))];
    });
  return lines(node, 1);
}

/** From the top file down through the includes. */
async function reasons(minion: OfflineMinion, { sls: all }: Compiled, sls: LoadedSls): Promise<string[]> {
  const chain = [sls];
  for (let one = sls.includedBy; one; one = one.includedBy) chain.unshift(one);
  const [root = sls] = chain;
  const entries = root.reason() ? (await topEntries(minion)).filter(({ matches }) => matches) : [];
  const first = entries.find(({ name, where }) => matchGlob(name, root.name) && where === whereIs(root.reason()));
  const start = root.reason()
    ? `  ${whereIs(root.reason())} gives ${root.name}${first ? ` to ${first.target}` : ''}`
    : `  ${root.name} was asked for by name`;
  const includes = chain.slice(1).map((one) => `  ${whereIs(one.reason())} includes ${one.name}`);
  const others = all.filter((one) => one !== sls.includedBy && one.includes.includes(sls)).map(({ name }) => name);
  return [
    'It is in the run because:',
    start,
    ...includes,
    ...entries
      .filter((one) => one !== first && matchGlob(one.name, sls.name))
      .map(({ where, target }) => `  ${where} also gives ${sls.name} to ${target}`),
    ...(others.length > 0 ? [`  ${sls.name} is also included by ${others.join(', ')}`] : []),
  ];
}

/** Looks for the ID in the text of every SLS, since those outside the run are not rendered. */
async function absence(minion: OfflineMinion, compiled: Compiled, wanted: string): Promise<string[]> {
  const tree = new SlsTree(minion.project.files);
  const declaration = new RegExp(`^["']?${escapeRegex(wanted)}["']?:`, 'm');
  const lines: string[] = [];
  for (const saltenv of await tree.environments()) {
    for (const name of await tree.names(saltenv)) {
      const source = (await tree.read(name, saltenv).catch(() => undefined))?.source;
      const start = name === wanted ? 0 : (source?.text.search(declaration) ?? -1);
      if (!source || start === -1) continue;
      const isRead = compiled.sls.some((one) => one.name === name && one.saltenv === saltenv);
      const why = isRead ? 'is in the run, so a condition or an exclude drops the state' : 'is not in the run';
      lines.push(`  ${whereIs({ source, start, end: start })} has it, and SLS ${name} ${why}`);
      if (!isRead) lines.push(...(await missedListings(minion, tree, name, saltenv)));
    }
  }
  const known = [...compiled.low.map((chunk) => fieldOf(chunk, '__id__')), ...compiled.sls.map(({ name }) => name)];
  const advice = lines.length === 0 && didYouMean(wanted, known);
  return advice ? [`  ${advice}`] : lines;
}

/** The top entries that would bring an SLS in, by name or through includes, had they matched. */
async function missedListings(minion: OfflineMinion, tree: SlsTree, sls: string, saltenv: string): Promise<string[]> {
  const lines: string[] = [];
  for (const { name, where, target, matches } of await topEntries(minion)) {
    if (matches) continue;
    const isDirect = (await tree.expand(name, saltenv)).includes(sls);
    const reached = isDirect ? [] : (await minion.compile({ source: { kind: 'sls', names: [name] }, saltenv })).sls;
    if (!isDirect && !reached.some((one) => one.name === sls)) continue;
    lines.push(`  ${where} gives ${name}${isDirect ? '' : ', which leads to it,'} to ${target}, which does not match`);
  }
  return lines;
}
