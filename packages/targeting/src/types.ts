import { type Dict, SaltError } from '@salt-ts/core/internal';

export const TARGET_TYPES = [
  'glob',
  'pcre',
  'list',
  'grain',
  'grain_pcre',
  'pillar',
  'pillar_pcre',
  'pillar_exact',
  'ipcidr',
  'nodegroup',
  'range',
  'compound',
  'compound_pillar_exact',
] as const;

/** Salt's `tgt_type`. */
export type TargetType = (typeof TARGET_TYPES)[number];

export interface Subject {
  readonly id: string;
  readonly grains: Dict;
  readonly pillar: Dict;
}

export type Predicate = (subject: Subject) => boolean;

/** A piece of a target. A word that came out of a nodegroup has the position of the word that named the group. */
export interface Word {
  readonly text: string;
  readonly position: number;
  readonly nodegroup?: string | undefined;
}

/** A malformed target. */
export class TargetError extends SaltError {
  override readonly name: string = 'TargetError';
  /** Where in the expression the fault is, counted from 0. */
  readonly position: number;

  constructor(problem: string, { position, nodegroup }: Omit<Word, 'text'>, help?: string) {
    const within = nodegroup === undefined ? '' : `, in nodegroup "${nodegroup}"`;
    super('bad-target', `bad target at position ${position}${within}: ${problem}`, { help });
    this.position = position;
  }
}
