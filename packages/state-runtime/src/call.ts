import {
  type Args,
  type Context,
  forgetFiles,
  type Params,
  parseUmask,
  type Phases,
  type StateContext,
  type StateDefinition,
  unknownName,
} from '@salt-ts/catalog/internal';
import {
  type Diagnostic,
  diagnosticsOf,
  type Dict,
  formatDiagnostic,
  formatError,
  SaltError,
  type Span,
  str,
  type Value,
} from '@salt-ts/core/internal';
import {
  bindChunk,
  declares,
  functionOf,
  GLOBAL_ARGUMENTS,
  lacksArgument,
  saltenvOf,
} from '@salt-ts/state-compiler/internal';
import { unmetConditions } from './conditions.js';
import { checkGuards, checkResult, hasGuards } from './guards.js';
import { type Report, reportOf, unchanged } from './report.js';
import { fillSlots, hasSlots } from './slots.js';

/** One call of a state's function. */
export interface Call {
  readonly context: Context;
  readonly chunk: Dict;
  readonly lowstate: readonly Dict[];
  readonly running?: Dict | undefined;
  /** `real` alone may change the host. `mock` checks the arguments and calls nothing. */
  readonly mode: 'real' | 'dry' | 'mock';
  /** Set to call the state's reaction to these changed states, in place of the state itself. */
  readonly triggers?: readonly Dict[] | undefined;
  readonly locate: (argument?: string) => Span | undefined;
}

/** Never throws: whatever goes wrong is this state's failure. */
export async function callState(call: Call): Promise<Report> {
  try {
    const name = functionOf(call.chunk);
    const definition = await call.context.states.find(name);
    if (!definition) {
      return rejected(diagnosticsOf(await unknownName(call.context.states, 'state', name), call.locate()));
    }
    const implementation = call.triggers ? definition.onWatch : definition;
    if (implementation) return await callDefined(call, definition, implementation);
    return rejected(diagnosticsOf(new SaltError('no-reaction', `${name} has no reaction to changes`), call.locate()));
  } catch (error) {
    return unchanged(false, formatError(error));
  }
}

function rejected(diagnostics: readonly Diagnostic[]): Report {
  return { ...unchanged(false, diagnostics.map(formatDiagnostic).join('\n')), rejected: true };
}

async function callDefined(
  call: Call,
  definition: StateDefinition,
  implementation: Phases<Args<Params>>,
): Promise<Report> {
  const { chunk, mode } = call;
  let context = stateContext(call, chunk);
  const guarded = hasGuards(chunk) ? await checkGuards(context) : undefined;
  const held = guarded?.held ?? (mode === 'mock' ? undefined : await unmetConditions(context, chunk));
  // A slot may read what only the state's guard shows to be there.
  const deferred = hasSlots(chunk);
  if (deferred && !held && mode !== 'mock')
    context = stateContext(call, await fillSlots(context, chunk, GLOBAL_ARGUMENTS));

  const { args, diagnostics } = bindChunk(definition, context.low, call.locate);
  const isFault = ({ severity, code }: Diagnostic): boolean =>
    severity === 'error' && (code === 'missing-argument' || !(held || (deferred && mode === 'mock')));
  if (diagnostics.some(isFault)) return { ...rejected(diagnostics), rejected: lacksArgument(definition.spec, chunk) };

  let report = held ?? (mode === 'mock' ? unchanged(true, 'Not called, mocked') : undefined);
  if (!report) {
    const restore =
      chunk.has('umask') && !declares(definition.spec, 'umask') ? setUmask(chunk.get('umask')) : undefined;
    try {
      report = await converge(implementation, context, args, mode === 'dry');
    } catch (error) {
      report = unchanged(false, formatError(error));
    } finally {
      restore?.();
    }
  }
  if (chunk.has('check_cmd') && mode !== 'mock' && !declares(definition.spec, 'check_cmd')) {
    report = await checkResult(context, report);
  }
  if (deferred && report.name === undefined) report = { ...report, name: context.low.get('name') };
  const warnings = diagnostics.map(formatDiagnostic);
  if (guarded) warnings.unshift(...guarded.warnings);
  if (chunk.has('runas') && !usesRunas(definition, chunk))
    warnings.push(`runas has no effect on ${definition.spec.name}`);
  return warnings.length === 0 ? report : { ...report, warnings: [...(report.warnings ?? []), ...warnings] };
}

/** `runas` reaches the `cmd` functions that guards and `module.run` call, but not the tools that other states drive. */
function usesRunas({ spec }: StateDefinition, chunk: Dict): boolean {
  return declares(spec, 'runas') || hasGuards(chunk) || chunk.has('check_cmd') || chunk.get('state') === 'module';
}

function stateContext({ context, lowstate, running, triggers }: Call, low: Dict): StateContext {
  // A command that fails inside a state is that state's business, not the job's exit status.
  const own = {
    caller: 'module',
    job: { ...context.job },
    low,
    lowstate,
    running,
    saltenv: saltenvOf(low),
    triggers,
  } as const;
  // A spread that adds keys costs ten times as much.
  return Object.assign({}, context, own);
}

async function converge<A>(state: Phases<A>, context: StateContext, args: A, dry: boolean): Promise<Report> {
  const plan = state.plan(args, await state.inspect(context, args));
  if ('outcome' in plan) return reportOf(dry ? (plan.dryRun ?? plan.outcome) : plan.outcome);
  if (dry) return reportOf(plan.dryRun);
  try {
    return reportOf(await state.apply(context, args, plan.steps));
  } finally {
    forgetFiles(context);
  }
}

/** Gives the function that puts the old mask back. */
function setUmask(umask: Value | undefined): (() => void) | undefined {
  if (umask === undefined || umask === null) return undefined;
  const before = process.umask(parseUmask(str(umask)) ?? 0);
  return () => void process.umask(before);
}
