import type { Params } from './params.js';

/** What is declared once about a function or state. Binding, `sys.doc`, the reference and lint all read it. */
export interface Declaration<P extends Params = Params> {
  readonly doc: string;
  readonly params: P;
  /** Quick and unable to block, so a minion runs it in its own process rather than in a child. */
  readonly light?: boolean;
  /** The first parameter in whose position Salt has another. */
  readonly unlikeSaltFrom?: string;
  /** The outputter for its return when the operator names none. */
  readonly output?: string;
}

export interface Spec<P extends Params = Params> extends Declaration<P> {
  /** Such as `file.readlink`. */
  readonly name: string;
}

/** The specs of a module's functions, or of its states, by their short names. */
export type Specs = Readonly<Record<string, Spec>>;

export function defineSpecs<D extends Readonly<Record<string, Declaration>>>(
  module: string,
  declarations: D,
): { readonly [K in keyof D]: Spec<D[K]['params']> } {
  const named = Object.entries(declarations).map(([key, one]) => [key, { ...one, name: `${module}.${key}` }]);
  return Object.fromEntries(named);
}
