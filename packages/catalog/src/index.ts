import { type Plain, toPlain } from '@salt-ts/core/internal';
import { builtInSpecs } from './specs/index.js';

export interface Description {
  readonly name: string;
  readonly doc: string;
  /** In positional order. */
  readonly params: readonly {
    readonly name: string;
    readonly doc: string;
    readonly role: 'required' | 'optional' | 'rest' | 'keywords' | 'unsupported';
    readonly default?: Plain;
  }[];
}

/** The sorted names of the built-in execution functions, or of the states. */
export function listNames(kind: 'functions' | 'states'): Promise<string[]> {
  return builtInSpecs()[kind].names();
}

/** Undefined for a name that salt-ts does not have. */
export async function describe(kind: 'functions' | 'states', name: string): Promise<Description | undefined> {
  const spec = await builtInSpecs()[kind].find(name);
  if (!spec) return undefined;
  const params = Object.entries(spec.params).map(([key, { doc, role, fallback }]) => ({
    name: key,
    doc,
    role,
    ...(fallback === undefined ? {} : { default: toPlain(fallback) }),
  }));
  return { name, doc: spec.doc, params };
}
