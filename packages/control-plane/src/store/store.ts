import type { Outcome } from '@salt-ts/client/internal';
import type { Dict, Value } from '@salt-ts/core/internal';

/** What was asked, under Salt's keys. */
export interface JobLoad {
  readonly jid: string;
  readonly fun: string | string[];
  readonly arg: Value[];
  readonly tgt: string | string[];
  readonly tgt_type: string;
  readonly user: string;
  readonly ret: string;
  readonly metadata?: Value | undefined;
}

export interface JobResult {
  readonly return: Value;
  readonly retcode: number;
  readonly success: boolean;
  readonly out?: string | undefined;
}

export interface JobMinion {
  readonly id: string;
  readonly status: Outcome['status'] | 'awaited';
  readonly result: JobResult | undefined;
}

export interface MinionData {
  readonly grains: Dict | undefined;
  readonly pillar: Dict | undefined;
}

export interface MineEntry {
  readonly name: string;
  readonly value: Value;
  readonly allow_tgt?: string | string[] | undefined;
  readonly allow_tgt_type?: string | undefined;
}

export type MinionDataKind = 'grains' | 'pillar' | 'mine';

/** All that the master keeps, apart from keys. A write resolves once it would survive the master being killed. */
export interface Store {
  addJob(load: JobLoad, minions: readonly string[]): Promise<void>;
  /** Only the first result of a minion that the job was meant for is stored. */
  addResult(jid: string, id: string, result: JobResult): Promise<'stored' | 'repeated' | 'unknown'>;
  /** Records why a minion gave no result. One that has given its result stays as it is. */
  setStatus(jid: string, id: string, status: Outcome['status']): Promise<void>;
  /** Adds a job that a minion ran by itself, with its result. False when its `origin` is there already. */
  addFinishedJob(load: JobLoad, id: string, result: JobResult, origin: string): Promise<boolean>;
  job(jid: string): Promise<JobLoad | undefined>;
  /** Newest first, read a page at a time. */
  jobs(): AsyncIterable<JobLoad>;
  jobMinions(jid: string): Promise<JobMinion[]>;
  /** Drops jobs made before a time, then the oldest until the rest fit in `maxBytes`. */
  pruneJobs(limits: { before: number; maxBytes: number }): Promise<void>;

  /** A part that is left out stays as it was. */
  setMinionData(id: string, data: Partial<MinionData>): Promise<void>;
  minionData(id: string, parts: { grains: boolean; pillar: boolean }): Promise<MinionData>;
  /** Every minion that something is kept for. */
  knownMinions(): Promise<string[]>;
  forget(id: string, kinds: readonly MinionDataKind[]): Promise<void>;

  setMine(id: string, entries: readonly MineEntry[], clear: boolean): Promise<void>;
  deleteMine(id: string, name: string): Promise<void>;
  /** Each minion's entry of this name. */
  mineByName(name: string): Promise<Map<string, MineEntry>>;
  mineOf(id: string): Promise<MineEntry[]>;

  close(): Promise<void>;
}
