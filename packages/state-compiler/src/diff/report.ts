import type { Plain } from '@salt-ts/core/internal';

export interface ArgumentChange {
  readonly name: string;
  /** Absent where the state does not have the argument. */
  readonly before?: Plain;
  readonly after?: Plain;
  /** The same as lines of YAML, each after `-`, `+` or a space. */
  readonly diff: string;
}

export interface FileChange {
  readonly path: string;
  readonly change: 'added' | 'removed' | 'altered';
  /** The hunks of a unified diff. */
  readonly diff?: string;
  /** Why there is no `diff`. */
  readonly note?: string;
}

export interface StateChange {
  readonly change: 'added' | 'removed' | 'altered' | 'moved';
  readonly function: string;
  readonly id: string;
  readonly name: string;
  readonly sls: string;
  /** Set when its place in the run changed: the ID that it now follows, or null when it is first. */
  readonly follows?: string | null;
  readonly arguments: readonly ArgumentChange[];
  readonly files: readonly FileChange[];
}

export interface Problem {
  readonly code: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

/** With errors there are no states, since one side is not known. */
export interface Outcome {
  readonly states: readonly StateChange[];
  readonly errors: readonly (Problem & { readonly revision: string })[];
}

export interface MinionDiff extends Outcome {
  readonly id: string;
  readonly warnings: readonly Problem[];
}

export interface Group extends Outcome {
  readonly minions: readonly string[];
  /** Set when the diffs differ only by each minion's own id, which this text then stands for. */
  readonly placeholder?: string;
}

/** What `--format json` prints. Everything in it is masked. */
export interface DiffReport {
  readonly before: string;
  readonly after: string;
  readonly groups: readonly Group[];
  readonly unchanged: readonly string[];
  readonly warnings: readonly Problem[];
}
