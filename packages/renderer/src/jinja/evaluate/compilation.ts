import type { Diagnostic, Source } from '@salt-ts/core/internal';
import type { Body, Expression } from '../syntax/nodes.js';
import type { CompiledBlock, Step } from './frame.js';

/** What surrounds the node being compiled. Nothing here may end up in a closure: those are shared between files. */
export interface Compilation {
  readonly source: Source;
  /** Faults that do not hide later ones, so that all are reported together. */
  readonly problems: Diagnostic[];
  readonly blocks: Map<string, CompiledBlock>;
  /** The variables that the enclosing macro reads. */
  readonly names: Set<string>;
  /** Under an `if`, an unknown filter or test is a fault only when it is reached. */
  readonly conditional: boolean;
  readonly inLoop: boolean;
  /** The argument of the enclosing `autoescape`. */
  readonly autoescape?: Expression;
  readonly compileBody: (body: Body, compilation: Compilation) => Step;
}
