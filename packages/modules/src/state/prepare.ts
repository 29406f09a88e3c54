import type { Context, Spec } from '@salt-ts/catalog/internal';
import { type Dict, formatDiagnostic, mergeValues, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import type { Compiled, CompileRequest } from '@salt-ts/state-compiler/internal';
import { checkStrayKeywords } from '../host/stray-keywords.js';

/** The arguments that the state functions share. */
export interface Request {
  readonly _?: readonly Value[];
  readonly saltenv?: string | undefined;
  readonly pillarenv?: string | undefined;
  readonly pillar?: Dict | undefined;
  readonly test?: boolean | undefined;
  readonly force?: boolean;
  readonly mock?: boolean;
  readonly concurrent?: boolean;
  readonly queue?: Value | undefined;
  readonly exclude?: Value | undefined;
  readonly state_events?: boolean | undefined;
  readonly orchestration_jid?: string | undefined;
  readonly sync_mods?: readonly string[] | undefined;
  readonly kwargs?: Dict;
}

export const RETCODE = { compileError: 1, stateFailure: 2, pillarError: 5 } as const;

/** Ends a state function with Salt's answer to a tree that cannot run: a list of messages. */
export class Refusal extends Error {
  constructor(
    readonly messages: readonly string[],
    readonly retcode: number = RETCODE.compileError,
  ) {
    super(messages.join('\n'));
  }
}

export async function orRefusal<T>(context: Context, work: () => Promise<T>): Promise<T | readonly string[]> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    context.job.retcode = error.retcode;
    return error.messages;
  }
}

export interface Prepared {
  /** With the run's own options and pillar. */
  readonly context: Context;
  readonly test: boolean;
  readonly freshPillar: () => Promise<Dict>;
}

/** Salt reads `Test=True` as `test=True`. */
function testKeyword(keywords: Dict | undefined): Value | undefined {
  return [...(keywords ?? [])].find(([key]) => str(key).toLowerCase() === 'test')?.[1];
}

export function checkRequest(context: Context, spec: Spec, { _: surplus = [], kwargs = new Map() }: Request): void {
  if (surplus.length > 0) {
    throw new SaltError('surplus-argument', `${spec.name} has no use for the argument "${str(surplus[0] ?? null)}"`, {
      help: 'separate SLS names with commas, and give options as key=value',
    });
  }
  checkStrayKeywords(context, spec, new Map([...kwargs].filter(([key]) => str(key).toLowerCase() !== 'test')));
}

/** Settles a run's options and compiles its pillar, which is never a running minion's cached one. */
export async function prepare(outer: Context, request: Request): Promise<Prepared> {
  const opts = optionsFor(outer.opts, request);
  const optional = (key: string): string | undefined =>
    truthy(opts.get(key)) ? str(opts.get(key) ?? null) : undefined;
  const freshPillar = async (): Promise<Dict> =>
    outer.minion?.compilePillar({
      saltenv: optional('saltenv'),
      pillarenv: optional('pillarenv'),
      override: request.pillar,
    }) ?? mergeValues(await outer.pillar(), request.pillar ?? new Map());
  // The pillar of `salt-call` is as new as its process. Compiling twice would also show pillar templates the first result.
  const reusesPillar =
    opts.get('__cli') === 'salt-call' &&
    !request.pillar?.size &&
    (opts.get('pillarenv') ?? null) === (outer.opts.get('pillarenv') ?? null);
  const [pillar, grains] = await Promise.all([reusesPillar ? outer.pillar() : freshPillar(), outer.grains()]);
  const errors = pillar.get('_errors');
  if (Array.isArray(errors) && errors.length > 0 && !request.force) {
    throw new Refusal(['Pillar failed to render, so no state was compiled:', ...errors.map(str)], RETCODE.pillarError);
  }
  const asked = request.test ?? (truthy(testKeyword(request.kwargs)) || undefined);
  const test = asked ?? ((grains.get('test') ?? pillar.get('test')) === true || truthy(opts.get('test')));
  opts.set('test', test);
  return { context: { ...outer, opts, pillar: () => Promise.resolve(pillar) }, test, freshPillar };
}

function optionsFor(base: Dict, { saltenv, pillarenv, state_events }: Request): Dict {
  const opts = new Map(base);
  if (saltenv !== undefined) {
    if (truthy(base.get('lock_saltenv')) && saltenv !== base.get('saltenv')) {
      throw new SaltError('locked-saltenv', `lock_saltenv is set, so the saltenv cannot be changed to "${saltenv}"`);
    }
    opts.set('saltenv', saltenv);
  }
  const pillarFrom = pillarenv ?? (truthy(base.get('pillarenv_from_saltenv')) ? saltenv : undefined);
  if (pillarFrom !== undefined) opts.set('pillarenv', pillarFrom);
  if (state_events !== undefined) opts.set('state_events', state_events);
  return opts;
}

/** Logs the warnings, and refuses if there is an error. */
export function heed({ log }: Context, diagnostics: Compiled['diagnostics']): void {
  for (const one of diagnostics) if (one.severity === 'warning') log.warning(formatDiagnostic(one));
  const errors = diagnostics.filter((one) => one.severity === 'error');
  if (errors.length > 0) throw new Refusal(errors.map(formatDiagnostic));
}

export async function compile(context: Context, request: CompileRequest): Promise<Compiled> {
  const { compileStates } = await import('./compiler.js');
  const compiled = await compileStates(context, request);
  heed(context, compiled.diagnostics);
  return compiled;
}
