import type { Diagnostic, Span } from '@salt-ts/core/internal';
import { withoutJinjaComments } from './notes.js';

/** A statement that has lost half of its `{%`. */
export const BROKEN_OPENING =
  /(?<=^[ \t]*)[{%]-? *(?:set|from|import\w*|include|if|elif|else|for|do|macro|end\w+)\b[^\n]*%\}/gm;

const TOKEN = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|["']|%\}|\{[%#]|[()[\]{}\n]/g;

/** A parser notices an open quote or tag lines later, when something else fails to fit. This finds the line itself. */
export function blameJinja(diagnostic: Diagnostic, span: Span): Diagnostic {
  const text = withoutJinjaComments(span.source.text);
  const moved = (start: number, message: string, help?: string): Diagnostic =>
    text.slice(Math.min(start, span.start), Math.max(start, span.start)).includes('\n')
      ? { ...diagnostic, message, help, span: { ...span, start, end: start + 1 } }
      : diagnostic;

  const [broken] = /"end\w+"|"el(?:se|if)"/.test(`${diagnostic.message} ${diagnostic.help}`)
    ? text.matchAll(BROKEN_OPENING)
    : [];
  if (broken) return moved(broken.index, 'this statement does not start with "{%"');
  const opening = /\{[{%]/g;
  for (let found = opening.exec(text); found && found.index <= span.start; found = opening.exec(text)) {
    const tag = scanTag(text, found.index);
    if (
      tag.openQuote !== undefined &&
      tag.openQuote < span.start &&
      !(tag.end !== undefined && tag.end <= span.start)
    ) {
      return moved(tag.openQuote, 'this string is not closed on its line');
    }
    const isHalfClosed = /^[\s%-]*\}$/.test(text.slice(tag.firstRest, span.start + 1));
    if (tag.end === undefined && !isHalfClosed) {
      return moved(
        tag.firstRest === undefined ? found.index : tag.firstRest - 1,
        'the tag on this line is never closed',
        `end it with "${found[0] === '{{' ? '}}' : '%}'}"`,
      );
    }
    if (tag.end === undefined) break;
    opening.lastIndex = tag.end;
    if (/^\{%[-+\s]*raw\b/.test(text.slice(found.index, tag.end)))
      opening.lastIndex = Math.max(tag.end, text.indexOf('endraw', tag.end));
  }
  const before = text.slice(0, span.start).replace(/(?:"[^"\n]*"|'[^'\n]*')$/, '');
  const lastWord = before.trimEnd().length - 1;
  const lostComma = diagnostic.message.startsWith('expected ","') && !/[,([{]/.test(text.charAt(lastWord));
  return lostComma ? moved(lastWord, 'a comma is missing at the end of this line') : diagnostic;
}

interface Tag {
  /** Undefined when another tag, or the end of the file, comes first. */
  end?: number;
  /** The first string that runs over the end of a line. */
  openQuote?: number;
  /** The first end of a line at which no bracket is open. */
  firstRest?: number;
}

function scanTag(text: string, start: number): Tag {
  const closer = text.startsWith('{{', start) ? '}}' : '%}';
  const tag: Tag = {};
  const tokens = new RegExp(TOKEN);
  tokens.lastIndex = start + 2;
  let depth = 0;
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    const { 0: token, index } = found;
    if (text.startsWith(closer, index) && (depth <= 0 || closer === '%}')) return { ...tag, end: index + 2 };
    if (/^\{[%#]/.test(token) || (depth <= 0 && text.startsWith('{{', index))) break;
    if (/^["']/.test(token) && (token.length === 1 || token.includes('\n'))) tag.openQuote ??= index;
    else if (token === '\n' && depth <= 0) tag.firstRest ??= index;
    else if (token.length === 1) depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
  }
  return tag;
}
