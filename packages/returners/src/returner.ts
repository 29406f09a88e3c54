import type { Config } from '@salt-ts/config/internal';
import { type Dict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { dumpJson } from '@salt-ts/renderer/internal';

/** A job's result, an event as `{tag, data}`, or a job's load: what was asked. */
export type Kind = 'results' | 'events' | 'loads';

export interface Attempt {
  /** The returner's own settings, without their prefix. */
  readonly settings: Config;
  /** The daemon's. */
  readonly opts: Dict;
  /** Aborted when the attempt is over or out of time. Connections end with it. */
  readonly signal: AbortSignal;
}

/** How one returner takes one kind of record. */
export interface Sender {
  /** What its settings start with, if not its name. */
  readonly prefix?: string;
  readonly defaults?: Dict;
  /** For a place that cannot take several records as a whole. */
  readonly oneAtATime?: boolean;
  /** A throw means "try again later", unless it is `Rejected` or about a setting. */
  send(records: readonly Dict[], attempt: Attempt): Promise<void>;
}

export type Returner = Partial<Record<Kind, Sender>>;

/** The place is there, and will never take this record. */
export class Rejected extends SaltError {
  constructor(message: string) {
    super('returner-rejected', message);
  }
}

export function json(value: Value | undefined): string {
  return dumpJson(value ?? null, {
    fallback: (other) => (other instanceof Uint8Array ? Buffer.from(other).toString() : str(other)),
  });
}

export const textOf = (record: Dict, key: string): string => str(record.get(key) ?? '');

export const jsonLines = (records: readonly Dict[]): string => records.map((record) => `${json(record)}\n`).join('');
