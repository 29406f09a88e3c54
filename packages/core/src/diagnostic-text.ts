import { type Diagnostic, diagnosticsOf, positionOf, type Span } from './diagnostics.js';
import { knownSecrets } from './secrets.js';

const EXCERPT_WIDTH = 160;

/** `file:line:column`. */
export function placeOf(span: Span): string {
  const { line, column } = positionOf(span);
  return `${span.source.file}:${line}:${column}`;
}

/** One line when the diagnostic has no place, otherwise a block with an excerpt and the chain of imports. */
export function formatDiagnostic({ severity, code, message, span, chain = [], help }: Diagnostic): string {
  if (!span) return help ? `${message} (${help})` : message;
  const gutter = ' '.repeat(String(positionOf(span).line).length);
  return [
    `${severity}[${code}]: ${message}`,
    `${gutter}--> ${placeOf(span)}`,
    ...excerpt(span, gutter),
    ...chain.map((link) => `${gutter} = from ${placeOf(link)}`),
    ...(help ? [`${gutter} = help: ${help}`] : []),
  ].join('\n');
}

/** Anything thrown, as text for a person. */
export function formatError(error: unknown): string {
  return knownSecrets.maskText(diagnosticsOf(error).map(formatDiagnostic).join('\n'));
}

function excerpt(span: Span, gutter: string): string[] {
  const { text } = span.source;
  const lineStart = span.start === 0 ? 0 : text.lastIndexOf('\n', span.start - 1) + 1;
  const lineEnd = text.indexOf('\n', span.start);
  const from = Math.max(lineStart, span.start - EXCERPT_WIDTH / 2);
  const line = text.slice(from, Math.min(lineEnd === -1 ? text.length : lineEnd, from + EXCERPT_WIDTH)).trimEnd();
  const lead = line.slice(0, span.start - from).replace(/[^\t]/gu, ' ');
  const width = Math.max(1, Math.min(span.end, from + line.length) - span.start);
  return [`${gutter} |`, `${positionOf(span).line} | ${line}`, `${gutter} | ${lead}${'^'.repeat(width)}`];
}
