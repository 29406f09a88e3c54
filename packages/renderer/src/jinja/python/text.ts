const SURROGATE = /[\ud800-\udfff]/;
const LINE_BREAK = /\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/g;
const HTML_ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
};

/** Whitespace to Python, which differs a little from JavaScript's. */
export function isSpace(code: number): boolean {
  if (code < 0x85) return (code >= 9 && code <= 13) || (code >= 28 && code <= 32);
  return (
    (code >= 0x2000 && code <= 0x200a) || [0x85, 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000].includes(code)
  );
}

/** Something to index by character, as Python does: the text itself unless it has surrogate pairs. */
export function characters(text: string): string | string[] {
  return SURROGATE.test(text) ? Array.from(text) : text;
}

export function textLength(text: string): number {
  return characters(text).length;
}

export function textSlice(text: string, start: number, end?: number): string {
  const part = characters(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

function strips(char: string | undefined, chars: string | undefined): boolean {
  return char !== undefined && (chars === undefined ? isSpace(char.charCodeAt(0)) : chars.includes(char));
}

export function stripStart(text: string, chars?: string): string {
  const units = chars === undefined ? text : characters(text);
  let start = 0;
  while (strips(units[start], chars)) start += 1;
  return typeof units === 'string' ? text.slice(start) : units.slice(start).join('');
}

export function stripEnd(text: string, chars?: string): string {
  const units = chars === undefined ? text : characters(text);
  let end = units.length;
  while (strips(units[end - 1], chars)) end -= 1;
  return typeof units === 'string' ? text.slice(0, end) : units.slice(0, end).join('');
}

export function strip(text: string, chars?: string): string {
  return stripEnd(stripStart(text, chars), chars);
}

export function splitLines(text: string, keepEnds = false): string[] {
  const lines: string[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(LINE_BREAK)) {
    lines.push(text.slice(start, keepEnds ? index + mark.length : index));
    start = index + mark.length;
  }
  if (start < text.length) lines.push(text.slice(start));
  return lines;
}

/** Splits at runs of whitespace, at most `most` times unless that is negative. */
export function splitWords(text: string, most = -1): string[] {
  const words: string[] = [];
  for (let at = 0; at < text.length; at++) {
    if (isSpace(text.charCodeAt(at))) continue;
    if (words.length === most) return [...words, text.slice(at)];
    const start = at;
    while (at < text.length && !isSpace(text.charCodeAt(at))) at += 1;
    words.push(text.slice(start, at));
  }
  return words;
}

export function capitalize(text: string): string {
  const [first = ''] = text;
  const [capital = '', ...more] = first.toUpperCase();
  return capital + (more.join('') + text.slice(first.length)).toLowerCase();
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (char) => HTML_ESCAPES[char] ?? char);
}
