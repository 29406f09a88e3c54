import { type Diagnostic, diagnosticsOf, positionOf, type Span } from '@salt-ts/core/internal';
import { type Finding, type Kind, type Place, type Report, type Status, STATUSES } from './report.js';

/** A place in a file, or the path of a whole file or folder. */
export type Where = Span | string | undefined;

export interface Note {
  readonly kind: Kind;
  readonly name: string;
  readonly message: string;
  readonly help?: string | undefined;
}

/** Gathers verdicts, and keeps one for each thing with all its places. */
export class Findings {
  readonly read: Set<string> = new Set();
  readonly #found = new Map<string, { finding: Omit<Finding, 'places'>; places: Map<string, Place> }>();
  readonly #faultyLines = new Set<string>();

  add(status: Status, { kind, name, message, help }: Note, where?: Where): void {
    const key = [status, kind, name, message].join('\0');
    const entry = this.#found.get(key) ?? {
      finding: { status, kind, name, message, ...(help !== undefined && { help }) },
      places: new Map<string, Place>(),
    };
    this.#found.set(key, entry);
    if (where === undefined) return;
    const place = placeAt(where);
    if (!entry.places.has(lineOf(place))) entry.places.set(lineOf(place), place);
    if (status !== 'works' && status !== 'unchecked') this.#faultyLines.add(lineOf(place));
  }

  /** A diagnostic goes at its own place, or else at `where`. Its excerpt is left out, since it may hold a secret. */
  addDiagnostic(status: Status, kind: Kind, name: string, { message, help, span }: Diagnostic, where?: Where): void {
    this.add(status, { kind, name, message, help }, span ?? where);
  }

  /** Runs one of the daemons' own readers. What it throws is `broken`, and the answer is then undefined. */
  async attempt<T>(kind: Kind, name: string, where: Where, read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      for (const one of diagnosticsOf(error)) this.addDiagnostic('broken', kind, name, one, where);
      return undefined;
    }
  }

  hasFaultAt(span: Span): boolean {
    return this.#faultyLines.has(lineOf(placeAt(span)));
  }

  report(): Report {
    const findings = [...this.#found.values()]
      .map(({ finding, places }) => Object.assign(finding, { places: [...places.values()].sort(byPlace) }))
      .sort(byUrgency);
    const counts = Object.fromEntries(
      STATUSES.map((status) => [status, findings.filter((one) => one.status === status).length]),
    ) as Report['counts'];
    return { version: 1, ready: counts.broken + counts.unsupported === 0, read: [...this.read], counts, findings };
  }
}

function placeAt(where: Span | string): Place {
  return typeof where === 'string' ? { file: where } : { file: where.source.file, ...positionOf(where) };
}

const lineOf = ({ file, line }: Place): string => `${file}\0${line}`;

const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

function byPlace(a: Place, b: Place): number {
  return compare(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0);
}

function byUrgency(a: Finding, b: Finding): number {
  const rank = STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status);
  return rank || compare(a.kind, b.kind) || compare(a.name, b.name) || compare(a.message, b.message);
}
