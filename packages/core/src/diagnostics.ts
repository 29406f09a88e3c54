/** A text that someone wrote, with the name to show for it. */
export interface Source {
  readonly file: string;
  readonly text: string;
}

/** A range of a source, in UTF-16 offsets. Lines are counted only when a diagnostic is shown. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  /** Stable and in kebab case, such as `unknown-argument`. */
  readonly code: string;
  readonly message: string;
  readonly span?: Span | undefined;
  /** The imports, includes and calls that led to `span`, innermost first. */
  readonly chain?: readonly Span[] | undefined;
  readonly help?: string | undefined;
}

export type DiagnosticDetails = Pick<Diagnostic, 'span' | 'chain' | 'help'>;

/** A failure that users can act on. It is shown as its diagnostics, never as a stack trace. */
export class SaltError extends Error {
  override readonly name: string = 'SaltError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(code: string, message: string, details?: DiagnosticDetails);
  constructor(diagnostics: readonly Diagnostic[]);
  constructor(first: string | readonly Diagnostic[], message = '', details?: DiagnosticDetails) {
    const all: readonly Diagnostic[] =
      typeof first === 'string' ? [{ severity: 'error', code: first, message, ...details }] : first;
    super(all.map((diagnostic) => diagnostic.message).join('\n'));
    this.diagnostics = all;
  }

  get code(): string | undefined {
    return this.diagnostics[0]?.code;
  }
}

/** The diagnostics of anything thrown. Those with no place of their own are put at `span`. */
export function diagnosticsOf(error: unknown, span?: Span): Diagnostic[] {
  if (error instanceof SaltError) return error.diagnostics.map((one) => (one.span || !span ? one : { ...one, span }));
  return [{ severity: 'error', code: 'failure', message: messageOf(error), span }];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** The line and column where a span starts, both counted from 1. */
export function positionOf({ source, start }: Span): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let at = source.text.indexOf('\n'); at !== -1 && at < start; at = source.text.indexOf('\n', at + 1)) {
    line += 1;
    lineStart = at + 1;
  }
  return { line, column: Array.from(source.text.slice(lineStart, start)).length + 1 };
}
