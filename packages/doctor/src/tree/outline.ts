import type { Source, Span, Value } from '@salt-ts/core/internal';
import { loadYaml } from '@salt-ts/renderer/internal';

/** A line of YAML in any branch of a template, with the lines that are indented under it. */
export interface Line {
  /** Whether it starts with a dash. */
  readonly isItem: boolean;
  readonly key: string | undefined;
  /** What follows the key or the dash. */
  readonly text: string;
  /** Undefined when Jinja has a part in it, or when it is not all on this line. */
  readonly value: Value | undefined;
  readonly span: Span;
  readonly children: Line[];
}

/** Stands for each character of a Jinja expression. */
export const COMPUTED = '\uE000';

const CLOSERS: Readonly<Record<string, string>> = { '{#': '#}', '{%': '%}', '{{': '}}' };
/** Tags whose body is a value, and never part of the output. */
const CAPTURE = /^\{%[-+]?\s*(?:(load_(?:yaml|json|text))\b|(set)\s+\w+\s*(?:\|[^=]*)?[-+]?%\}$)/;
const KEY = /^("(?:[^"\\]|\\.)*"|'[^']*'|[^\s"'[{#|>].*?) *:(?: +|$)/;

/**
 * The shape of a YAML template, without rendering it: both sides of an `if` are there, and a loop's body once.
 * It never fails. What it cannot follow, it leaves as text.
 */
export function outlineOf(source: Source): Line[] {
  const top: Line[] = [];
  const open: { column: number; line: Line }[] = [];
  let [next, blockColumn] = [0, Infinity];
  for (const row of withoutJinja(source.text).split('\n')) {
    const rowStart = next;
    next += row.length + 1;
    const indent = row.search(/\S/);
    if (indent === -1 || indent > blockColumn || row[indent] === '#' || /^(?:---|\.\.\.)\s*$/.test(row)) continue;
    const column = indent + (/^(?:-(?: +|$))*/.exec(row.slice(indent))?.[0].length ?? 0);
    const isItem = column > indent;
    const rest = withoutComment(row.slice(column));
    const [head = '', key] = KEY.exec(rest) ?? [];
    const text = rest.slice(head.length);
    const start = rowStart + column;
    const line: Line = {
      isItem,
      key: key?.replace(/^(["'])(.*)\1$/, '$2'),
      text,
      get value() {
        return this.children.length > 0 ? undefined : valueOf(text);
      },
      span: { source, start, end: start + (key ?? text).length },
      children: [],
    };
    // A list may stand in the column of the key that holds it.
    const isParent = (above: (typeof open)[number]): boolean =>
      above.column < indent || (isItem && above.column === indent && above.line.text === '');
    while (open.length > 0 && !isParent(open.at(-1) as (typeof open)[number])) open.pop();
    (open.at(-1)?.line.children ?? top).push(line);
    // What stands under a bare dash or an item with no key belongs to it.
    open.push({ column: isItem && key === undefined ? indent + 0.5 : column, line });
    blockColumn = /^[|>][-+\d]*$/.test(text) ? (key === undefined ? indent : column) : Infinity;
  }
  return top;
}

/** Every line, each before those under it. */
export function allLines(lines: readonly Line[]): Line[] {
  const all = [...lines];
  for (const { children } of all) for (const child of children) all.push(child);
  return all;
}

/** The line's value when it is plain text. */
export function wordOf(line: Line | undefined): string | undefined {
  const value = line?.value;
  return typeof value === 'string' ? value : undefined;
}

function valueOf(text: string): Value | undefined {
  if (text === '' || text.includes(COMPUTED) || /^[|>]/.test(text)) return undefined;
  try {
    return loadYaml({ file: '', text });
  } catch {
    return undefined;
  }
}

function withoutComment(text: string): string {
  const comment = [...text.matchAll(/"(?:[^"\\]|\\.)*"|'[^']*'|\s#/g)].find(([found]) => found.endsWith('#'));
  return text.slice(0, comment?.index).trimEnd();
}

/** Of the same length, with the same line ends. Statements and comments are blank, and expressions are `COMPUTED`. */
function withoutJinja(text: string): string {
  const pieces: string[] = [];
  const opener = /\{[#%{]/g;
  let done = 0;
  for (let found = opener.exec(text); found; found = opener.exec(text)) {
    const close = text.indexOf(CLOSERS[found[0]] ?? '', found.index + 2);
    if (close === -1) break;
    const [, load, set] = CAPTURE.exec(text.slice(found.index, close + 2)) ?? [];
    const end = load || set ? endOfTag(text, load ? 'endload' : 'endset', close) : close + 2;
    const tag = text.slice(found.index, end);
    const blank = tag.replace(/[^\n]/g, ' ');
    pieces.push(text.slice(done, found.index), found[0] === '{{' ? blank.replace(/^ +/, marked) : blank);
    opener.lastIndex = done = end;
  }
  return pieces.join('') + text.slice(done);
}

const marked = (blanks: string): string => COMPUTED.repeat(blanks.length);

function endOfTag(text: string, name: string, from: number): number {
  const tag = new RegExp(String.raw`\{%[-+]?\s*${name}\s*[-+]?%\}`, 'g');
  tag.lastIndex = from;
  return tag.test(text) ? tag.lastIndex : from + 2;
}
