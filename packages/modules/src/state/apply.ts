import { readFileSync } from 'node:fs';
import { unknownName } from '@salt-ts/catalog/internal';
import {
  decodeSource,
  dict,
  type Dict,
  didYouMean,
  formatDiagnostic,
  formatError,
  matchGlob,
  messageOf,
  str,
} from '@salt-ts/core/internal';
import {
  buildGraph,
  type Compiled,
  fieldOf,
  functionOf,
  itemsOf,
  mutualRequisites,
  REQUISITE_ARGUMENTS,
  type StateGraph,
  type StateNode,
  type StateSource,
} from '@salt-ts/state-compiler/internal';
import { bindChunk, runStates, runSucceeded } from '@salt-ts/state-runtime/internal';
import { disabledStates } from './disabled.js';
import { openGate } from './pauses.js';
import { compile, heed, type Prepared, Refusal, type Request, RETCODE } from './prepare.js';

/** Compiles and runs states. With `id`, only that ID and its requisites run. */
export async function applySource(
  prepared: Prepared,
  request: Request,
  source: StateSource,
  id?: string,
): Promise<Dict> {
  const { context } = prepared;
  if (source.kind === 'top' && (await disabledStates(context)).includes('highstate')) {
    context.job.retcode = RETCODE.compileError;
    const comment = 'The highstate is disabled on this minion. "state.enable highstate" undoes that.';
    return dict({ name: 'highstate', result: 'False', comment });
  }
  const compiled = await compile(context, {
    source,
    exclude: request.exclude,
    orchestrationJid: request.orchestration_jid,
  });
  if (source.kind === 'top' && compiled.low.length === 0 && compiled.high.size === 0) {
    context.job.retcode = RETCODE.stateFailure;
    const comment = 'No top file gives this minion any state.';
    return dict({
      'no_|-states_|-states_|-None': { result: false, comment, name: 'No States', changes: {}, __run_num__: 0 },
    });
  }
  const graph = graphOf(prepared, compiled);
  heed(context, mutualRequisites(graph));
  return run(prepared, request, graph, id === undefined ? undefined : statesWithId(graph, id));
}

/** Runs one chunk by itself. It has no other state to relate to, so its requisites are dropped. */
export async function applyChunk(prepared: Prepared, request: Request, given: Dict): Promise<Dict> {
  const { states } = prepared.context;
  const missing = ['state', 'fun', 'name'].filter((key) => !given.has(key));
  if (missing.length > 0) throw new Refusal(missing.map((key) => `The low data has no "${key}"`));
  const chunk = new Map([...given].filter(([key]) => !REQUISITE_ARGUMENTS.has(str(key))));
  if (!chunk.has('__id__')) chunk.set('__id__', chunk.get('name') ?? null);
  const definition = await states.find(functionOf(chunk));
  if (!definition) throw new Refusal([formatError(await unknownName(states, 'state', functionOf(chunk)))]);
  const lacking = bindChunk(definition, chunk, () => undefined).diagnostics.filter(
    ({ code }) => code === 'missing-argument',
  );
  if (lacking.length > 0) throw new Refusal(lacking.map(formatDiagnostic));
  return run(prepared, request, graphOf(prepared, { low: [chunk], locate: () => undefined }));
}

export function templateFile(path: string): StateSource {
  const file = path.endsWith('.sls') ? path : `${path}.sls`;
  try {
    return { kind: 'template', ...decodeSource(file, readFileSync(file)) };
  } catch (error) {
    throw new Refusal([`Cannot read ${file}: ${messageOf(error)}`]);
  }
}

function graphOf({ context }: Prepared, compiled: Pick<Compiled, 'low' | 'locate'>): StateGraph {
  return buildGraph(compiled, itemsOf(context.opts.get('disabled_requisites')).map(str));
}

function statesWithId(graph: StateGraph, id: string): StateNode[] {
  const found = graph.nodes.filter((node) => fieldOf(node.chunk, '__id__') === id);
  if (found.length > 0) return found;
  const help = didYouMean(
    id,
    graph.nodes.map((node) => fieldOf(node.chunk, '__id__')),
  );
  throw new Refusal([
    formatDiagnostic({ severity: 'error', code: 'unknown-id', message: `No state has the ID "${id}"`, help }),
  ]);
}

async function run(
  { context, test, freshPillar }: Prepared,
  { mock }: Request,
  graph: StateGraph,
  only?: StateNode[],
): Promise<Dict> {
  const disabled = await disabledStates(context);
  const isDisabled =
    disabled.length === 0 ? undefined : (name: string) => disabled.some((glob) => matchGlob(glob, name));
  const gate = openGate(context);
  const { onProgress } = context;
  const options = { test, mock, only, isDisabled, onProgress, mayStart: gate.mayStart, reloadPillar: freshPillar };
  const returns = await runStates(context, graph, options).finally(() => gate.close());
  context.job.retcode = runSucceeded(graph, returns) ? 0 : RETCODE.stateFailure;
  return returns;
}
