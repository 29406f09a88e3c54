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

/** How a job stands on one minion. */
export type JobStatus =
  // Never sent. It goes out if the minion connects in time.
  | 'waiting'
  // Perhaps sent, and not acknowledged.
  | 'awaited'
  | 'running'
  | 'returned'
  | 'unmatched'
  // It did not reach the minion in time, and never will.
  | 'offline'
  | 'died'
  // The target names the id, and its key is not accepted.
  | 'unaccepted';

export const OPEN_STATUSES = ['waiting', 'awaited', 'running'] as const;

export interface OpenJob {
  readonly jid: string;
  readonly status: (typeof OPEN_STATUSES)[number];
}

/** How a job gets to its minions, and back to its operator. */
export interface JobTerms {
  /** Until then, in milliseconds, a minion that connects is sent the job. */
  readonly deliverUntil: number;
  /** What to send it. It holds the arguments unmasked, so it is encrypted, and dropped after that time. */
  readonly sealedOrder?: Uint8Array | undefined;
  /** The operator's secret name for the job, unique in the store. It is not read back. */
  readonly ticket?: string | undefined;
}

export interface PruneLimits {
  readonly before: number;
  /** A job that a minion is running stays, unless it was made before this. */
  readonly runningBefore: number;
  readonly maxBytes: number;
}

export interface JobMinion {
  readonly id: string;
  readonly status: JobStatus;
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

/** The job cache, and the truth about every job. A write resolves once it would survive a power cut. */
export interface JobStore {
  /** False when the jid is taken. */
  addJob(load: JobLoad, minions: ReadonlyMap<string, JobStatus>, terms: JobTerms): Promise<boolean>;
  /** Only the first result of a minion that the job was meant for is stored. An `unaccepted` one is `unknown`. */
  addResult(jid: string, id: string, result: JobResult): Promise<'stored' | 'repeated' | 'unknown'>;
  /** Changes those of the minions whose status is one of `from`, in one step, and gives their ids. */
  setStatus(jid: string, ids: readonly string[], status: JobStatus, from: readonly JobStatus[]): Promise<string[]>;
  /** Adds a job that a minion ran by itself, with its result. False when its `origin` is there already. */
  addFinishedJob(load: JobLoad, id: string, result: JobResult, origin: string): Promise<boolean>;
  job(jid: string): Promise<JobLoad | undefined>;
  jobTerms(jid: string): Promise<JobTerms | undefined>;
  jidOfTicket(ticket: string): Promise<string | undefined>;
  /** Newest first, read a page at a time. */
  jobs(): AsyncIterable<JobLoad>;
  jobMinions(jid: string, only?: readonly string[]): Promise<JobMinion[]>;
  /** A minion's, oldest first. */
  openJobs(id: string): Promise<OpenJob[]>;
  /**
   * Drops the orders whose time is over, the jobs made before a time, then the oldest until the rest fit in `maxBytes`.
   * A job that may still be sent to a minion stays.
   */
  pruneJobs(limits: PruneLimits): Promise<void>;
}

/** All that the master keeps, apart from keys. A write resolves once it would survive the master being killed. */
export interface Store extends JobStore {
  /** A part that is left out stays as it was. */
  setMinionData(id: string, data: Partial<MinionData>): Promise<void>;
  minionData(id: string, parts: { grains: boolean; pillar: boolean }): Promise<MinionData>;
  /** Every minion that has data, a mine entry or an open job. */
  knownMinions(): Promise<string[]>;
  forget(id: string, kinds: readonly MinionDataKind[]): Promise<void>;

  setMine(id: string, entries: readonly MineEntry[], clear: boolean): Promise<void>;
  deleteMine(id: string, name: string): Promise<void>;
  /** Each minion's entry of this name. */
  mineByName(name: string): Promise<Map<string, MineEntry>>;
  mineOf(id: string): Promise<MineEntry[]>;

  close(): Promise<void>;
}
