import { relative } from 'node:path';
import { type Diagnostic, formatDiagnostic, positionOf, SaltError, type Span } from '@salt-ts/core/internal';
import type { FlagTable } from '@salt-ts/config/internal';
import { secretsOf } from '../diff/arguments.js';
import { type Masker, NO_MASK } from '../diff/secrets.js';
import { requireStates, selectStates } from '../diff/selection.js';
import { isError, type OfflineMinion } from '../offline/minion.js';
import type { Compiled } from '../types.js';

export const SECRET_FLAGS = {
  showSecrets: { names: ['--show-secrets'], type: 'switch', doc: 'Mask nothing.' },
} as const satisfies FlagTable;

export interface Inquiry {
  readonly minion: OfflineMinion;
  readonly sls: readonly string[];
  readonly showSecrets: boolean;
}

/** `found` is false when the answer is "nowhere", "no" or a failure. */
export interface Answer {
  readonly lines: readonly string[];
  readonly found: boolean;
  /** For standard error. */
  readonly remarks: readonly string[];
}

/** `file:line`, from the working folder. */
export function whereIs(span: Span | undefined): string {
  return span ? `${relative('', span.source.file)}:${positionOf(span).line}` : 'an unknown place';
}

export async function maskerFor({ minion, showSecrets }: Inquiry, compiled?: Compiled): Promise<Masker> {
  return showSecrets ? NO_MASK : secretsOf({ pillar: (await minion.pillar()).pillar, low: compiled?.low ?? [] });
}

export function remarksOf(diagnostics: readonly Diagnostic[], masker: Masker): string[] {
  const shorten = (span: Span): Span => ({ ...span, source: { ...span.source, file: relative('', span.source.file) } });
  const texts = diagnostics.map((one) =>
    formatDiagnostic({ ...one, span: one.span && shorten(one.span), chain: one.chain?.map(shorten) }),
  );
  // The number before an excerpt would hide that the line is a setting.
  return [...new Set(texts)].map((text) => masker.mask(text).replace(/(?<=^\d+ \| ).*/gm, (line) => masker.mask(line)));
}

export interface Run {
  readonly compiled: Compiled;
  readonly masker: Masker;
  readonly remarks: string[];
}

/** The minion's states. A tree that does not compile is thrown. */
export async function compileRun(inquiry: Inquiry): Promise<Run> {
  const source = await selectStates(inquiry.minion.project, inquiry.sls);
  requireStates(source);
  const compiled = await inquiry.minion.compile({ source });
  const masker = await maskerFor(inquiry, compiled);
  const remarks = remarksOf(compiled.diagnostics, masker);
  if (!compiled.diagnostics.some(isError)) return { compiled, masker, remarks };
  const heading = `the states of ${inquiry.minion.settings.id} do not compile`;
  throw new SaltError('compile-failed', [heading, ...remarks].join('\n'));
}
