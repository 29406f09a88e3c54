import { type Diagnostic, diagnosticsOf, type Span } from '@salt-ts/core/internal';
import { loadYaml } from '@salt-ts/renderer/internal';
import { linesOf, withoutJinjaComments } from './notes.js';

interface Line {
  readonly text: string;
  readonly start: number;
}

interface Repair {
  readonly fault: string;
  readonly apply: (line: string) => string;
}

const shifted = (by: number): Repair => ({
  fault: `this line is indented ${Math.abs(by)} too ${by > 0 ? 'little' : 'far'}`,
  apply: (line) => (by > 0 ? ' '.repeat(by) + line : line.replace(new RegExp(`^ {${-by}}`), '')),
});

const REPAIRS: readonly Repair[] = [
  { fault: 'this quote is never closed', apply: (line) => line + (OPEN_QUOTE.exec(line)?.[1] ?? '') },
  { fault: 'a space must follow this "-"', apply: (line) => line.replace(/^( *-)(?=\S)/, '$1 ') },
  { fault: 'this item of a list needs a "- "', apply: (line) => line.replace(/^( *)(?=[^\s-])/, '$1- ') },
  { fault: 'a colon is missing here', apply: (line) => line.replace(/^[^:]*$/, '$&:') },
  ...[-1, 1, -2, 2, -3, 3, -4, 4].map(shifted),
];

const OPEN_QUOTE = /(?:: |- )(["'])(?:(?!\1).)*$/;
const LINES_BEFORE = 40;
const LINES_AFTER = 6;
const MOST_PARSES = 12;

/**
 * A parser fails where the text stops making sense, which is often below the slip. So each line near by gets a few
 * repairs, and the one that leaves the tidiest YAML that parses is blamed.
 */
export function blameYaml(diagnostic: Diagnostic, span: Span): Diagnostic {
  const all = skeletonOf(span.source.text);
  const at = all.findLastIndex(({ start }) => start <= span.start);
  const first = Math.max(0, at - LINES_BEFORE);
  const top = all.findIndex(({ text }, index) => index >= first && index <= at && !text.startsWith(' '));
  const lines = all.slice(first === 0 ? 0 : Math.max(first, top), at + LINES_AFTER);
  const texts = lines.map(({ text }) => text);
  const isSyntax = diagnostic.code === 'yaml-syntax';
  if (at === -1 || parses(texts) === isSyntax) return diagnostic;

  const before = untidiness(texts);
  const trials = lines.flatMap((line, index) => {
    const distance = Math.abs(all.indexOf(line) - at);
    if (!isSyntax && (line.start < (all[at]?.start ?? 0) || distance > 2)) return [];
    return REPAIRS.map(({ fault, apply }) => {
      const repaired = texts.with(index, apply(line.text));
      return { line, fault, distance, repaired, score: untidiness(repaired) };
    });
  });
  const best = trials
    .filter(({ score }) => score < before)
    .sort((a, b) => a.score - b.score || a.distance - b.distance)
    .slice(0, MOST_PARSES)
    .find(({ repaired }) => parses(repaired));
  if (!best || (best.distance === 0 && span.start < best.line.start + best.line.text.length)) return diagnostic;
  const start = best.line.start + best.line.text.search(/\S/);
  const moved = { ...span, start, end: best.line.start + best.line.text.length };
  const message = isSyntax ? `invalid YAML: ${best.fault}` : `${best.fault}, so ${diagnostic.message}`;
  return { ...diagnostic, message, help: undefined, span: moved };
}

/** The lines that give the YAML its shape, with a word in place of each Jinja expression. */
function skeletonOf(source: string): Line[] {
  const text = withoutJinjaComments(source)
    .replace(/\{%[^]*?%\}/g, (tag) => tag.replace(/[^\n]/g, ' '))
    .replace(/\{\{[^]*?\}\}/g, (tag) =>
      tag.replace(/^.*/, (head) => '_'.repeat(head.length)).replace(/(?<=\n.*)./g, ' '),
    );
  const lines: Line[] = [];
  let blockIndent = Infinity;
  for (const [whole, start] of linesOf(text)) {
    const line = whole.replace(/(?:^|\s)#[^"']*$|^\s*#.*/, '').trimEnd();
    if (/^ *(?:_*|---)$/.test(line) || line.search(/\S/) > blockIndent) continue;
    blockIndent = /(?::|^ *-) +[|>][-+\d]*$/.test(line) ? line.search(/[^ -]/) - Number(!line.includes(':')) : Infinity;
    lines.push({ text: line, start });
  }
  return lines;
}

/** Both branches of an `if` are there, so a repeated key is no fault. */
function parses(lines: readonly string[]): boolean {
  try {
    loadYaml({ file: '', text: lines.join('\n') });
    return true;
  } catch (error) {
    return diagnosticsOf(error).every(({ code }) => code !== 'yaml-syntax');
  }
}

/** Counts what a person would not have written: odd steps, siblings of two kinds, keys with nothing under them. */
function untidiness(lines: readonly string[]): number {
  let count = 0;
  const open: { indent: number; isItem: boolean }[] = [];
  let previous = '';
  for (const line of lines) {
    const [indent, isItem] = [line.search(/\S/), /^ *-(?: |$)/.test(line)];
    const step = indent - Math.max(0, previous.search(/\S/));
    const [wasItem, wasOpen] = [/^ *- /.test(previous), /[:[{-]$/.test(previous)];
    if (step > 0) {
      const isSibling = wasItem && !isItem && step === 2 && previous.includes(':');
      count += Number(!wasOpen && !isSibling) * 2 + Number(step !== (wasItem && wasOpen && !isItem ? 4 : 2));
    } else {
      while ((open.at(-1)?.indent ?? 0) > indent) open.pop();
      const level = open.at(-1);
      if (level) count += level.indent === indent ? Number(level.isItem !== isItem) : 2;
      count += Number(wasOpen);
    }
    if (open.at(-1)?.indent !== indent) open.push({ indent, isItem });
    count += (indent % 2) + Number(OPEN_QUOTE.test(line)) * 2 + Number(/^ *-[^\s-]/.test(line)) * 2;
    count += Number(/^ {2}\w+\.\w+:$/.test(previous) && !isItem);
    previous = line;
  }
  return count;
}
