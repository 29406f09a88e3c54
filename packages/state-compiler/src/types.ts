import type { Diagnostic, Dict, Span, Value } from '@salt-ts/core/internal';
import type { SlsTree } from '@salt-ts/fileserver/internal';

/** Where the states come from. */
export type StateSource =
  /** What the top files give this minion. */
  | {
      readonly kind: 'top';
      /** A path under the file roots or a `salt://` URL, in place of `state_top`. */
      readonly topfile?: string | undefined;
      /** Keeps only these SLS of those that the top files give. */
      readonly whitelist?: readonly string[] | undefined;
      /** SLS to add by environment, as a master's `master_tops` gives them. */
      readonly external?: ReadonlyMap<string, readonly string[]> | undefined;
    }
  /** Named SLS, or globs of names. */
  | { readonly kind: 'sls'; readonly names: readonly string[] }
  /** High data as the caller built it, in the long or the short form. It is not changed, and gets no automatic order. */
  | { readonly kind: 'high'; readonly high: Dict }
  /** One SLS that is not under the file roots, as `state.template` takes it. */
  | { readonly kind: 'template'; readonly file: string; readonly text: string };

export interface CompileRequest {
  readonly source: StateSource;
  /**
   * With `top` it limits the run to one environment; otherwise it is where the SLS are found.
   * The default is the `saltenv` option, and without that every environment for `top` and `base` for the rest.
   */
  readonly saltenv?: string | undefined;
  /** The `exclude` argument: comma-separated text, or a list of SLS globs, `{sls: glob}` and `{id: name}`. */
  readonly exclude?: Value | undefined;
  /**
   * False leaves `extend`, `exclude`, `use` and the `_in` requisites as they were written, which is what
   * `state.show_highstate`, `show_sls` and `show_low_sls` print. A run needs the default, true.
   */
  readonly resolve?: boolean | undefined;
  /** Variables for the templates of every SLS. */
  readonly variables?: Dict | undefined;
  /** Set on each chunk as `__orchestration_jid__`. */
  readonly orchestrationJid?: string | undefined;
  /** In place of a fresh one, for a caller that keeps renders between runs. */
  readonly tree?: SlsTree | undefined;
}

/** An SLS that was read. */
export interface LoadedSls {
  readonly name: string;
  readonly saltenv: string;
  /** Its path under the file root. */
  readonly path: string;
  /** The top file's entry, or the `include` item, that first asked for it. */
  readonly reason: () => Span | undefined;
  /** The SLS whose `include` first asked for it. */
  readonly includedBy: LoadedSls | undefined;
  /** Every SLS that it includes directly, globs expanded. A requisite on an SLS of only includes needs these. */
  readonly includes: readonly LoadedSls[];
}

export interface Compiled {
  /** State declarations by ID, with `__sls__`, `__env__` and the automatic `order` of each. */
  readonly high: Dict;
  /** One chunk for each state and name, sorted by `order`. Empty after an error, and for an unresolved highstate. */
  readonly low: Dict[];
  /** Every independent fault. Nothing may run when one is an error. */
  readonly diagnostics: readonly Diagnostic[];
  /** In the order read. Empty for a highstate that no top file matches. */
  readonly sls: readonly LoadedSls[];
  /**
   * Where the author wrote a chunk's ID, or one of its arguments, or the item at `index` of that argument's list.
   * An item that `extend` or an `_in` requisite added is found where that was written.
   */
  locate(chunk: Dict, argument?: string, index?: number): Span | undefined;
}

export type TopRequest = Omit<Extract<StateSource, { kind: 'top' }>, 'kind'> & Pick<CompileRequest, 'saltenv'>;

export interface MatchedTop {
  /** SLS names by environment, as `state.show_top` prints them. */
  readonly matches: Map<string, string[]>;
  readonly diagnostics: readonly Diagnostic[];
}
