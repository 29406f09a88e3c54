import type { Diagnostic, Source, Span } from '@salt-ts/core/internal';

export function warning(code: string, message: string, span: Span | undefined, help?: string): Diagnostic {
  return { severity: 'warning', code, message, span, help };
}

export function fault(code: string, message: string, span: Span | undefined, help?: string): Diagnostic {
  return { severity: 'error', code, message, span, help };
}

/** An error as a warning, with what would make it none. */
export function doubted(diagnostic: Diagnostic, why: string): Diagnostic {
  if (diagnostic.severity !== 'error') return diagnostic;
  const help = diagnostic.help ? `${diagnostic.help}; ${why}` : why;
  return { ...diagnostic, severity: 'warning', code: 'possible-fault', help };
}

export function startOf(source: Source): Span {
  return { source, start: 0, end: 0 };
}

export function lineAt({ source: { text }, start }: Span): string {
  const end = text.indexOf('\n', start);
  return text.slice(start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, end === -1 ? undefined : end);
}

/** Each line with where it starts. */
export function* linesOf(text: string): Generator<[line: string, start: number]> {
  let start = 0;
  for (const line of text.split('\n')) {
    yield [line.endsWith('\r') ? line.slice(0, -1) : line, start];
    start += line.length + 1;
  }
}

/** The text with blanks in place of its Jinja comments. */
export function withoutJinjaComments(text: string): string {
  const pieces: string[] = [];
  let done = 0;
  for (let open = text.indexOf('{#'); open !== -1; open = text.indexOf('{#', done)) {
    const close = text.indexOf('#}', open + 2);
    if (close === -1) break;
    pieces.push(text.slice(done, open), text.slice(open, (done = close + 2)).replace(/[^\n]/g, ' '));
  }
  return pieces.join('') + text.slice(done);
}
