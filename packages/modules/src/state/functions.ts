import {
  type Context,
  implementFunctions,
  mustBind,
  type Spec,
  stateFunctionSpecs as specs,
} from '@salt-ts/catalog/internal';
import { type Data, dict, type Dict, str, type Value } from '@salt-ts/core/internal';
import type { StateSource } from '@salt-ts/state-compiler/internal';
import { splitCommas } from '../host/operands.js';
import { disabledStates, setDisabled } from './disabled.js';
import { inOwnTurn, runsInProgress } from './lock.js';
import { allMarks, setMark } from './pauses.js';
import { checkRequest, compile, orRefusal, prepare, type Prepared, type Request } from './prepare.js';
import { clearRequests, keepRequest, runRequest, showRequests } from './requests.js';
import { compileIfSound, compileNamed, hasIds, slsOfHighstate, stateUsage, topMatches } from './show.js';
import { syncTree } from '../plugins/sync.js';
import { TREE_KINDS } from '../plugins/synced.js';

type Applier = typeof import('./apply.js');

/** Calls `work` in this minion's turn. The runtime is loaded only here. */
function applying(
  context: Context,
  spec: Spec,
  request: Request,
  work: (applier: Applier, prepared: Prepared) => Promise<Data>,
  first?: () => Promise<void>,
): Promise<Data> {
  checkRequest(context, spec, request);
  return inOwnTurn(context, { ...request, fun: spec.name }, () =>
    orRefusal(context, async () => {
      await first?.();
      return work(...(await Promise.all([import('./apply.js'), prepare(context, request)])));
    }),
  );
}

function applyFrom(context: Context, spec: Spec, request: Request, source: StateSource, id?: string): Promise<Data> {
  const sync = async (): Promise<void> => {
    const isAutomatic = source.kind === 'top' && context.opts.get('autoload_dynamic_modules') !== false;
    const asked = isAutomatic ? ['all'] : splitCommas(request.sync_mods ?? []);
    if (asked.length === 0) return;
    const kinds = TREE_KINDS.filter((kind) => asked.includes(kind) || asked.includes('all'));
    for (const name of asked) {
      if (name !== 'all' && !kinds.some((kind) => kind === name))
        context.log.warning(`sync_mods cannot sync "${name}"`);
    }
    await syncTree(context, { saltenv: request.saltenv === undefined ? undefined : [request.saltenv] }, kinds);
  };
  return applying(
    context,
    spec,
    request,
    ({ applySource }, prepared) => applySource(prepared, request, source, id),
    sync,
  );
}

/** Showing changes nothing, so it waits for other runs only when asked to. */
function showing(
  context: Context,
  spec: Spec,
  request: Request,
  work: (inRun: Context) => Promise<Data>,
): Promise<Data> {
  checkRequest(context, spec, request);
  const show = (): Promise<Data> => orRefusal(context, async () => work((await prepare(context, request)).context));
  return request.queue ? inOwnTurn(context, { ...request, fun: spec.name }, show) : show();
}

const named = (mods: readonly string[]): StateSource => ({ kind: 'sls', names: splitCommas(mods) });

function sourceOf({
  mods = [],
  whitelist,
}: {
  mods?: string[] | undefined;
  whitelist?: string[] | undefined;
}): StateSource {
  return splitCommas(mods).length > 0 ? named(mods) : { kind: 'top', whitelist: whitelist && splitCommas(whitelist) };
}

const RUN_KEYWORDS = new Set(['saltenv', 'pillarenv', 'pillar', 'pillar_enc', 'localconfig', 'concurrent', 'mock']);

/** The keywords of `state.single` are partly the run's and partly the state's. */
function splitKeywords(keywords: Dict): { request: Request; own: Dict } {
  const part = (forRun: boolean): Dict =>
    new Map([...keywords].filter(([key]) => (RUN_KEYWORDS.has(str(key)) || /^test$/i.test(str(key))) === forRun));
  return { request: mustBind({ ...specs.apply, name: specs.single.name }, [], part(true)), own: part(false) };
}

export default implementFunctions(specs, {
  apply: (context, args) => applyFrom(context, specs.apply, args, sourceOf(args)),
  test: (context, args) => applyFrom(context, specs.test, { ...args, test: true }, sourceOf(args)),
  highstate: (context, args) => applyFrom(context, specs.highstate, args, sourceOf(args)),
  sls: (context, args) => applyFrom(context, specs.sls, args, named(args.mods)),
  top: (context, args) => applyFrom(context, specs.top, args, { kind: 'top', topfile: args.topfn }),
  sls_id: (context, args) => applyFrom(context, specs.sls_id, args, named(args.mods), args.id_),
  high: (context, args) => applyFrom(context, specs.high, args, { kind: 'high', high: args.data }),
  template_str: (context, args) =>
    applyFrom(context, specs.template_str, args, { kind: 'template', file: '<template_str>', text: args.tem }),
  template: (context, args) =>
    applying(context, specs.template, args, ({ applySource, templateFile }, prepared) =>
      applySource(prepared, args, templateFile(args.tem)),
    ),
  low: (context, args) =>
    applying(context, specs.low, args, async ({ applyChunk }, prepared) => {
      const [entry] = (await applyChunk(prepared, args, args.data)).values();
      return entry ?? null;
    }),
  single(context, { fun, name, test, queue, kwargs }) {
    const { request: shared, own } = splitKeywords(kwargs);
    const request = { ...shared, test, queue };
    const [state, ...rest] = fun.split('.');
    const chunk = new Map<Value, Value>([
      ...own,
      ...dict({ state, fun: rest.join('.'), __id__: name, name, __env__: shared.saltenv }),
    ]);
    return applying(context, specs.single, request, ({ applyChunk }, prepared) => applyChunk(prepared, request, chunk));
  },

  show_top: (context, args) => showing(context, specs.show_top, args, topMatches),
  show_states: (context, args) => showing(context, specs.show_states, args, slsOfHighstate),
  show_state_usage: (context, args) => showing(context, specs.show_state_usage, args, stateUsage),
  show_highstate: (context, args) =>
    showing(
      context,
      specs.show_highstate,
      args,
      async (run) => (await compile(run, { source: { kind: 'top' }, resolve: false })).high,
    ),
  show_lowstate: (context, args) =>
    showing(context, specs.show_lowstate, args, async (run) => (await compile(run, { source: { kind: 'top' } })).low),
  show_sls: (context, args) =>
    showing(context, specs.show_sls, args, async (run) => (await compileNamed(run, args.mods)).high),
  show_low_sls: (context, args) =>
    showing(context, specs.show_low_sls, args, async (run) => (await compileNamed(run, args.mods)).low),
  sls_exists: (context, args) =>
    showing(context, specs.sls_exists, args, async (run) => (await compileIfSound(run, args.mods)) !== undefined),
  id_exists: (context, args) => showing(context, specs.id_exists, args, (run) => hasIds(run, args.mods, args.ids)),

  request: (context, { mods, kwargs }) => keepRequest(context, mods, kwargs),
  check_request: (context, { name }) => showRequests(context, name),
  clear_request: (context, { name }) => clearRequests(context, name),
  run_request: (context, { name, kwargs }) => runRequest(context, name, kwargs),

  running: (context, { concurrent }) => (concurrent ? [] : runsInProgress(context)),
  pause: (context, { jid, state_id, duration }) => setMark(context, jid, state_id, dict({ duration })),
  resume: (context, { jid, state_id }) => setMark(context, jid, state_id),
  soft_kill: (context, { jid, state_id }) => setMark(context, jid, state_id, dict({ kill: true })),
  get_pauses: (context, { jid }) => allMarks(context, jid),
  disable: (context, { states }) => setDisabled(context, states, true),
  enable: (context, { states }) => setDisabled(context, states, false),
  list_disabled: disabledStates,
});
