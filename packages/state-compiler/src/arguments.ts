import { type Args, type ArgumentProblem, bind, type Params, type Spec } from '@salt-ts/catalog/internal';
import { type Diagnostic, type Dict, didYouMean, type Span } from '@salt-ts/core/internal';
import { GLOBAL_ARGUMENTS } from './graph/keywords.js';

export interface BoundChunk {
  readonly args: Args<Params>;
  /** The state cannot run if one is an error. */
  readonly diagnostics: readonly Diagnostic[];
}

const NONE: readonly Diagnostic[] = [];

/** Gives a state's function the arguments of its chunk, less those that are for the runtime. */
export function bindChunk(
  { spec, warnsOfKeywords = false }: { readonly spec: Spec; readonly warnsOfKeywords?: boolean },
  chunk: Dict,
  locate: (argument?: string) => Span | undefined,
): BoundChunk {
  let strangers: string[] | undefined;
  const { args, problems } = bind(spec, [], chunk, (argument, isDeclared) => {
    if (argument === 'state' || argument === 'fun') return true;
    if (isDeclared) return false;
    if (argument.startsWith('__') || GLOBAL_ARGUMENTS.has(argument) || argument === 'name') return true;
    (strangers ??= []).push(argument);
    return false;
  });
  if (problems.length === 0 && !strangers) return { args, diagnostics: NONE };

  const warnsOfAll = warnsOfKeywords || !Object.values(spec.params).some((param) => param.role === 'keywords');
  const warnings = (strangers ?? []).flatMap((argument): Diagnostic[] => {
    const help = suggestArgument(spec, argument);
    // Where any keyword is taken, `match` is no slip for `watch`, nor `m_name` for `name`.
    if (!warnsOfAll && !help?.includes(`"${argument.charAt(0)}`)) return [];
    const message = `${spec.name} takes no "${argument}"`;
    return [{ severity: 'warning', code: 'unknown-argument', message, help, span: locate(argument) }];
  });
  const asError = ({ code, message, help, argument }: ArgumentProblem): Diagnostic => {
    return { severity: 'error', code, message, help, span: locate(chunk.has(argument) ? argument : undefined) };
  };
  return {
    args,
    diagnostics: [...problems.filter(({ code }) => code !== 'unknown-argument').map(asError), ...warnings],
  };
}

export function declares(spec: Spec, argument: string): boolean {
  return Object.hasOwn(spec.params, argument) && spec.params[argument]?.role !== 'keywords';
}

/** Whether a required argument is not written at all. Salt checks only this before it calls a state. */
export function lacksArgument(spec: Spec, chunk: Dict): boolean {
  return Object.entries(spec.params).some(([name, { role }]) => role === 'required' && !chunk.has(name));
}

function suggestArgument(spec: Spec, argument: string): string | undefined {
  const own = Object.keys(spec.params).filter((name) => declares(spec, name));
  // `user` is far more often meant than `use`.
  return didYouMean(argument, [...own, ...[...GLOBAL_ARGUMENTS].filter((name) => name !== 'use')]);
}
