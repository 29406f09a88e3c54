import { type Data, type Dict, isDict, toValue } from '@salt-ts/core/internal';
import { compileMatcher } from './matcher.js';
import type { TargetType } from './types.js';

export { TargetError, type TargetType } from './types.js';

export interface TargetOptions {
  /** How to read the expression; `compound` by default. */
  readonly type?: TargetType | undefined;
  /** Each group's name with its compound expression, or with a list of words or ids. */
  readonly nodegroups?: Readonly<Record<string, string | readonly string[]>> | undefined;
  /** What separates keys in a grain or pillar target; `:` by default. */
  readonly delimiter?: string | undefined;
  /** The hosts that a range expression stands for. Without it, `%name` is the nodegroup of that name. */
  readonly expandRange?: ((range: string) => readonly string[]) | undefined;
}

export interface Minion {
  readonly id: string;
  readonly grains?: object | undefined;
  readonly pillar?: object | undefined;
}

export interface Target {
  readonly matches: (minion: Minion) => boolean;
}

/** Compiles a Salt target, to be matched against any number of minions. A malformed one throws a `TargetError`. */
export function compileTarget(expression: string | readonly string[], options: TargetOptions = {}): Target {
  const { matches, readsGrains, readsPillar } = compileMatcher(expression, {
    ...options,
    nodegroups: asDict(options.nodegroups),
  });
  return {
    matches: ({ id, grains, pillar }) =>
      matches({
        id,
        grains: asDict(readsGrains ? grains : undefined),
        pillar: asDict(readsPillar ? pillar : undefined),
      }),
  };
}

function asDict(data: object | undefined): Dict {
  const value = toValue(data as Data | undefined);
  return isDict(value) ? value : new Map();
}
