import {
  type Dict,
  diagnosticsOf,
  type MaybePromise,
  positionOf,
  SaltError,
  type Source,
  type Span,
  truthy,
} from '@salt-ts/core/internal';
import type { Claims } from '../../claims/claims.js';
import type { RenderOptions } from '../../types.js';
import { LIMITS, limitError } from '../limits.js';
import { type Complaint, Undefined } from '../objects/undefined.js';
import { type Place, spanOf } from '../syntax/nodes.js';
import type { Settings } from '../syntax/settings.js';
import { after } from './flow.js';
import type { LoadedTemplate, Scope } from './frame.js';
import type { Output } from './output.js';
import type { TemplateModule } from './template-module.js';

const START: Place = { lineno: 0, colno: 0 };

/** The state of one render, imports included. It runs one thing at a time, so it always knows where it is. */
export class Rendering {
  /** Set before each operation that may fail. A fault is placed here when it reaches the top. */
  at: Place = START;
  /** What the latest macro or block gave. If that very text is printed, it keeps its positions. */
  captured: Output | undefined;
  /** By the name under which they were asked for. */
  readonly templates = new Map<string, LoadedTemplate>();
  /** Templates imported without context run once. */
  readonly modules = new Map<LoadedTemplate, TemplateModule>();
  /** What a template imported without context sees. Its `tpl*` variables follow the latest file loaded. */
  globals: Scope;
  readonly strict: boolean;
  readonly #trail: Span[] = [];
  #steps = 0;

  constructor(
    public source: Source,
    readonly options: RenderOptions,
    readonly settings: Settings,
    readonly variables: Dict,
    /** Set only on the master, where a minion's text must not add structure. */
    readonly claims?: Claims | undefined,
  ) {
    this.globals = { variables, parent: undefined };
    this.strict = !truthy(options.opts.get('allow_undefined'));
  }

  /** An undefined value that, if it is ever used, blames the current place. */
  missing(complain: () => Complaint): Undefined {
    return new Undefined(complain, this.strict, spanOf(this.source, this.at));
  }

  step(): void {
    this.#steps += 1;
    if (this.#steps > LIMITS.steps) throw limitError('loops and macros take too many steps', LIMITS.steps);
  }

  /** Runs code written in `source`, called from the current place. After a fault the trail stays, for `explain`. */
  within<T>(source: Source, run: () => MaybePromise<T>): MaybePromise<T> {
    const { at, source: outer } = this;
    this.step();
    if (this.#trail.length >= LIMITS.depth) {
      throw limitError('calls and imports nest too deeply', LIMITS.depth, 'does something call or import itself?');
    }
    this.#trail.push(spanOf(outer, at));
    this.source = source;
    return after(run(), (result) => {
      this.#trail.pop();
      this.source = outer;
      this.at = at;
      return result;
    });
  }

  /** Gives whatever was thrown its place, and the chain of calls and imports that led there. */
  explain(error: unknown): SaltError {
    const here = spanOf(this.source, this.at);
    const fault = error instanceof RangeError ? exhausted(error) : error;
    return new SaltError(
      diagnosticsOf(fault, here).map((diagnostic) => {
        const links = [...(diagnostic.chain ?? []), ...(this.at === START ? [] : [here]), ...this.#trail.toReversed()];
        return { ...diagnostic, chain: distinctLines(diagnostic.span ?? here, links) };
      }),
    );
  }
}

/** The engine ran out of stack or of room for a value before one of our own limits was met. */
function exhausted({ message }: RangeError): SaltError {
  const what = message.includes('call stack') ? 'nests too deeply, or contains itself' : 'is too large';
  return new SaltError('template-limit', `an expression or a value ${what}`);
}

/** Recursion would repeat the same few lines hundreds of times. */
function distinctLines(first: Span, links: Span[]): Span[] {
  const lineOf = (span: Span): string => `${span.source.file}:${positionOf(span).line}`;
  const seen = new Set([lineOf(first)]);
  return links.filter((link) => !seen.has(lineOf(link)) && seen.add(lineOf(link)));
}
