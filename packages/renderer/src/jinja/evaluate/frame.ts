import type { Dict, MaybePromise, Source, Value } from '@salt-ts/core/internal';
import type { Place } from '../syntax/nodes.js';
import type { Output } from './output.js';
import type { Rendering } from './rendering.js';

export type Evaluator<T = Value> = (frame: Frame) => MaybePromise<T>;

/** A statement gives `break` or `continue` to the loop around it, and otherwise nothing. */
export type Signal = 'break' | 'continue' | undefined;
export type Step = Evaluator<Signal>;

export interface CompiledBlock {
  readonly run: Step;
  readonly required: boolean;
}

/** A template ready to run. It knows nothing of any render or file name, so equal texts share one. */
export interface Template {
  readonly run: Step;
  readonly blocks: ReadonlyMap<string, CompiledBlock>;
}

export interface LoadedTemplate {
  readonly source: Source;
  readonly template: Template;
}

/** One run of a template and of those that it extends. */
export interface Unit {
  readonly rendering: Rendering;
  /** The template, then its ancestors as far as `extends` has named them. */
  readonly lineage: LoadedTemplate[];
  /** The variables set outside any loop, macro or block. */
  readonly top: Scope;
  /** Names that came from imports, which are not exported again. */
  readonly imported: Set<string>;
  /** The latest `extends`, and where the text after it goes, since that is never shown. */
  extension?: { readonly place: Place; readonly discarded: Output };
}

export interface Scope {
  readonly variables: Dict;
  readonly parent: Scope | undefined;
}

/** A scope of variables, with the output that its statements write to. */
export class Frame implements Scope {
  readonly rendering: Rendering;

  constructor(
    readonly unit: Unit,
    readonly parent: Scope | undefined,
    public output: Output,
    readonly variables: Dict = new Map(),
  ) {
    this.rendering = unit.rendering;
  }

  child(output: Output = this.output): Frame {
    return new Frame(this.unit, this, output);
  }

  lookup(name: string): Value | undefined {
    let value = this.variables.get(name);
    for (let scope = this.parent; value === undefined && scope; scope = scope.parent) value = scope.variables.get(name);
    return value;
  }

  assign(name: string, value: Value, imported = false): undefined {
    this.variables.set(name, value);
    if (this.variables !== this.unit.top.variables) return;
    if (imported) this.unit.imported.add(name);
    else this.unit.imported.delete(name);
  }

  /** The visible variables as they are now. The outermost scope never changes, so it is shared. */
  snapshot(): Scope {
    const variables: Dict = new Map(this.variables);
    let scope = this.parent;
    for (; scope?.parent; scope = scope.parent) {
      for (const [name, value] of scope.variables) if (!variables.has(name)) variables.set(name, value);
    }
    return { variables, parent: scope };
  }

  visible(): Dict {
    const { variables, parent } = this.snapshot();
    return new Map([...(parent?.variables ?? []), ...variables]);
  }
}
