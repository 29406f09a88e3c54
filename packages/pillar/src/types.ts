import type { Context, FileClient } from '@salt-ts/catalog/internal';
import type { Diagnostic, Dict, Span, Value } from '@salt-ts/core/internal';

/** The minion whose pillar is wanted, and what its templates may call. */
export interface PillarScope extends Pick<Context, 'opts' | 'functions' | 'states' | 'log' | 'offline' | 'secrets'> {
  readonly id: string;
  readonly grains: Dict;
  /** The minion's settings that its `pass_to_ext_pillars` names. Only external pillars see them. */
  readonly extra?: Dict | undefined;
  /** What templates see as `pillar`. A masterless minion that compiles again gives the one it has; otherwise it is empty. */
  readonly current?: Dict | undefined;
  /** What `salt://` means to the functions that templates call. The default follows `fileserver_backend`. */
  readonly files?: FileClient | undefined;
  /** Set where the grains are another machine's word: their text may then add no structure. */
  readonly claims?: Context['claims'];
  /** Called for each target in a top file that goes by grains. */
  readonly onGrainTarget?: (() => void) | undefined;
  /** The pillar files. The default serves `pillar_roots`. */
  readonly pillarFiles?: FileClient | undefined;
}

/** One file, or the command line, giving a key a value. */
export interface PillarOrigin {
  readonly value: Value;
  /** These three are absent for an override. */
  readonly sls?: string;
  readonly saltenv?: string;
  readonly span?: Span;
}

export interface TracedPillar {
  /** Without `_errors`. */
  readonly pillar: Dict;
  /** These quote the pillar files, so they are not for a minion's eyes. */
  readonly diagnostics: readonly PillarDiagnostic[];
  /** Everything that set the key at `path`, in the order merged: the last one wins. */
  origins(path: readonly Value[]): PillarOrigin[];
}

export interface PillarDiagnostic extends Diagnostic {
  /** What a minion may be told when `message` could give away another's data. */
  readonly summary?: string | undefined;
}
