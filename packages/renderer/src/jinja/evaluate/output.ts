import { diagnosticsOf, SaltError, type Source, type Span } from '@salt-ts/core/internal';
import type { Claims } from '../../claims/claims.js';
import { type Mark, shifted } from '../../claims/marks.js';
import { LIMITS, limitError } from '../limits.js';
import { type Place, spanOf } from '../syntax/nodes.js';

/** Where rendered text was written, and the calls and includes that brought it here, innermost first. */
export interface Origin {
  readonly span: Span;
  readonly chain: Span[];
}

/** What made a piece: a range of template text, an expression, or a tag that rendered something else. */
type Maker = Place & { readonly typename?: string; readonly inner?: Output };

/** Text rendered from one source, which remembers what made each piece. */
export class Output {
  text = '';
  readonly #ends: number[] = [];
  readonly #makers: Maker[] = [];

  constructor(readonly source: Source) {}

  write(text: string, maker: Maker): undefined {
    if (text === '') return;
    this.text += text;
    if (this.text.length > LIMITS.text) throw limitError('the output has too many characters', LIMITS.text);
    this.#ends.push(this.text.length);
    this.#makers.push(maker);
  }

  /** Writes what a macro, block or included template rendered. */
  embed(inner: Output, { lineno, colno }: Place): undefined {
    this.write(inner.text, { lineno, colno, inner });
  }

  /** Tells `claims` which parts of this text are a minion's, and gives them. Undefined when none is. */
  marks(claims: Claims): Mark[] | undefined {
    let marks: Mark[] | undefined;
    for (const [index, maker] of this.#makers.entries()) {
      if (maker.typename === 'TemplateData') continue;
      const start = this.#ends[index - 1] ?? 0;
      const own = maker.inner ? maker.inner.marks(claims) : claims.marksOf(this.text.slice(start, this.#ends[index]));
      if (own) (marks ??= []).push(...shifted(own, start));
    }
    claims.note(this.text, marks);
    return marks;
  }

  /** Where the author wrote what became the range from `start` to `end`. */
  originOf(start: number, end: number): Origin {
    const index = this.#pieceAt(start);
    const maker = this.#makers[index];
    if (!maker) return { span: { source: this.source, start: 0, end: 0 }, chain: [] };
    const offset = start - (this.#ends[index - 1] ?? 0);
    const span = spanOf(this.source, maker);
    if (maker.inner) {
      const origin = maker.inner.originOf(offset, offset + end - start);
      return { span: origin.span, chain: [...origin.chain, span] };
    }
    if (maker.typename !== 'TemplateData') return { span, chain: [] };
    const from = Math.min(span.start + offset, span.end);
    return { span: { ...span, start: from, end: Math.min(from + end - start, span.end) }, chain: [] };
  }

  /** Moves the faults that a parser found in `rendered`, which holds this text, to where the author wrote them. */
  relocate(error: unknown, rendered: Source): SaltError {
    const moved = diagnosticsOf(error).map((diagnostic) => {
      const { span, help } = diagnostic;
      if (span?.source.file !== rendered.file) return diagnostic;
      const origin = this.originOf(span.start, span.end);
      const line = lineAround(span);
      const shown = line === lineAround(origin.span) ? undefined : `this line rendered as: ${line.slice(0, 200)}`;
      return { ...diagnostic, ...origin, help: help && shown ? `${help}; ${shown}` : (help ?? shown) };
    });
    return new SaltError(moved);
  }

  #pieceAt(offset: number): number {
    let [low, high] = [0, this.#ends.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#ends[middle] ?? 0) > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

function lineAround({ source: { text }, start }: Span): string {
  const end = text.indexOf('\n', start);
  return text.slice(start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, end === -1 ? undefined : end).trim();
}
