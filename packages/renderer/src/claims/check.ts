import { SaltError, type Source } from '@salt-ts/core/internal';
import type { ParsedNode, Scalar } from 'yaml';
import { parseDocument, yamlPackage } from '../yaml/full-parser.js';
import { loadYaml } from '../yaml/load.js';
import { countNodes } from './claims.js';
import type { Mark } from './marks.js';

const BREAK = /[\n\r\x85\u2028\u2029]/;

/** Refuses a YAML or JSON text in which a marked stretch is more than a value, or a part of one. */
export function checkMarks(source: Source, marks: readonly Mark[] | undefined): void {
  const doubtful = marks?.filter((mark) => !isPlainlySafe(source.text, mark));
  if (!doubtful?.length) return;
  const layout = new Layout(source);
  const fault = doubtful.find((mark) => !layout.holds(mark));
  if (!fault) return;
  throw new SaltError('minion-structure', 'text from a minion would change the structure of this document', {
    span: { source, start: fault.start, end: fault.end },
    help: 'write the value with the json filter, and put no quotes around it',
  });
}

/** `key: {{ list }}` is so common that it is spared the full parser. */
function isPlainlySafe(text: string, { start, end, isTame }: Mark): boolean {
  if (!isTame || (end < text.length && text[end] !== '\n')) return false;
  return /^[ -]*[\w.-]+: +$/.test(text.slice(text.lastIndexOf('\n', start) + 1, start));
}

/** Where the scalars of a document are. */
class Layout {
  readonly #text: string;
  /** In the order written. */
  readonly #scalars: Scalar.Parsed[] = [];

  constructor(source: Source) {
    this.#text = source.text;
    yamlPackage().visit(parseDocument(source), {
      Scalar: (_key, node) => {
        const { range } = node as ParsedNode;
        if (range[1] > range[0]) this.#scalars.push(node as Scalar.Parsed);
      },
    });
  }

  holds({ start, end, nodes }: Mark): boolean {
    const around = this.#scalarAt(start);
    if (around && end <= around.range[1]) return this.#staysInside(around, start, end);
    if (!around && this.#isInComment(start)) return !BREAK.test(this.#text.slice(start, end));
    if (nodes !== undefined && this.#isWholeCollection(start, end, nodes)) return true;

    // White space beside a value is dropped, and does no harm unless it indents or ends the author's line.
    const text = this.#text;
    const piece = text.slice(start, end);
    const from = end - piece.replace(/^ +/, '').length;
    const to = from + text.slice(from, end).trimEnd().length;
    if (from > start && !/\S/.test(this.#lineBefore(start))) return false;
    if (BREAK.test(text.slice(to, end)) && !/^ *(\r?\n|$)/.test(text.slice(end, end + 200))) return false;
    const scalar = this.#scalarAt(from);
    return from === to || (scalar !== undefined && to <= scalar.range[1] && this.#staysInside(scalar, from, to));
  }

  /** The stretch must neither open nor close the scalar, unless it does both. */
  #staysInside({ type, range: [first, last], source }: Scalar.Parsed, start: number, end: number): boolean {
    if (type === 'PLAIN') return source !== '<<';
    if (type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED') return start > this.#text.indexOf('\n', first);
    if (start === first || end === last) return start === first && end === last;
    const piece = this.#text.slice(start, end);
    // One more quote or backslash would pair with the author's closing quote.
    return type === 'QUOTE_SINGLE'
      ? !piece.replaceAll("''", '').includes("'")
      : !piece.replace(/\\./gs, '').includes('\\');
  }

  /** A list or dict that was written out must read back in its own shape, and share no scalar with its neighbours. */
  #isWholeCollection(start: number, end: number, nodes: number): boolean {
    const [opening, closing] = [this.#scalarAt(start), this.#scalarAt(end - 1)];
    if ((opening && opening.range[0] < start) || (closing && /\S/.test(this.#text.slice(end, closing.range[1]))))
      return false;
    try {
      const text = ' '.repeat(this.#lineBefore(start).length) + this.#text.slice(start, end);
      return countNodes(loadYaml({ file: '', text })) === nodes;
    } catch (error) {
      if (error instanceof SaltError) return false;
      throw error;
    }
  }

  #isInComment(offset: number): boolean {
    const line = this.#lineBefore(offset);
    return [...line.matchAll(/(?<!\S)#/g)].some(({ index }) => !this.#scalarAt(offset - line.length + index));
  }

  #lineBefore(offset: number): string {
    return offset === 0 ? '' : this.#text.slice(this.#text.lastIndexOf('\n', offset - 1) + 1, offset);
  }

  #scalarAt(offset: number): Scalar.Parsed | undefined {
    let [low, high] = [0, this.#scalars.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#scalars[middle]?.range[1] ?? 0) > offset) high = middle;
      else low = middle + 1;
    }
    const scalar = this.#scalars[low];
    return scalar && scalar.range[0] <= offset ? scalar : undefined;
  }
}
