import { matchGlob, repr, SaltError } from '@salt-ts/core/internal';
import { type CompareVersions, withoutEpoch } from './versions.js';

const OPERATORS = {
  '==': (order: number) => order === 0,
  '!=': (order: number) => order !== 0,
  '<': (order: number) => order < 0,
  '<=': (order: number) => order <= 0,
  '>': (order: number) => order > 0,
  '>=': (order: number) => order >= 0,
};

export interface Constraint {
  readonly operator: keyof typeof OPERATORS;
  readonly version: string;
}

export interface MatchRules {
  readonly compare: CompareVersions;
  /** Left out, epochs count only when the constraint has one. */
  readonly ignoreEpoch?: boolean | undefined;
  /** Takes `==` for `>=`. */
  readonly allowUpdates?: boolean | undefined;
}

/** Reads `1.2`, `1.2*` or `>=1.2,<2`. */
export function parseConstraints(text: string): Constraint[] {
  return text.split(',').map((part) => {
    const [, operator = '==', version] = /^\s*(==|!=|<=|>=|<|>)?=?\s*([^\s<>=!]+)\s*$/.exec(part) ?? [];
    if (version !== undefined) return { operator: operator as Constraint['operator'], version };
    throw new SaltError('bad-version', `${repr(text)} is not a version`, {
      help: 'write it as 1.2-3, 1.2* or >=1.2,<2',
    });
  });
}

export function satisfies(version: string, constraints: readonly Constraint[], rules: MatchRules): boolean {
  return constraints.every((constraint) => {
    const dropEpoch = rules.ignoreEpoch ?? !constraint.version.includes(':');
    const [have, want] = dropEpoch
      ? [withoutEpoch(version), withoutEpoch(constraint.version)]
      : [version, constraint.version];
    const operator = rules.allowUpdates && constraint.operator === '==' ? '>=' : constraint.operator;
    if (!want.includes('*')) return OPERATORS[operator](rules.compare(have, want));
    // All that a wildcard matches is equal to it, and the rest is ordered against its fixed start.
    return OPERATORS[operator](matchGlob(want, have) ? 0 : rules.compare(have, want.replace(/\.?\*.*/, '')) || -1);
  });
}
