import type { Data, Dict, Logger, Secrets, Source, Span, Value } from '@salt-ts/core/internal';
import type { FunctionDefinition } from './functions.js';
import type { Registry } from './registry.js';
import type { StateDefinition } from './states.js';

/** All that a function or state may use. It is plain data, so a caller derives one with `{ ...context, pillar }`. */
export interface Context {
  /** The configuration, under Salt's keys. */
  readonly opts: Dict;
  readonly log: Logger;
  readonly files: FileClient;
  readonly functions: Registry<FunctionDefinition>;
  readonly states: Registry<StateDefinition>;
  /** Who made the call. `cmd.run` uses a shell only for an operator. */
  readonly caller: 'operator' | 'template' | 'module';
  /** Where a template made the call. */
  readonly site?: Span | undefined;
  readonly job: Job;
  /** Absent where no minion stands behind the call: in offline checks, and while the master renders pillar. */
  readonly minion?: MinionServices | undefined;
  readonly grains: () => Promise<Dict>;
  readonly pillar: () => Promise<Dict>;
  /** On the master: data that a minion supplied, whose text may add no structure to what is rendered. */
  readonly claims?: readonly Value[] | undefined;
  /** Set in the checks of a tree that may come from anyone: nothing is decrypted, and no `ext_pillar` runs. */
  readonly offline?: boolean | undefined;
  /** Collects what is decrypted, where that must be told to another process. */
  readonly secrets?: Secrets | undefined;
  /** Told as each state of a run starts and ends. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export type Progress = { readonly tag: string; readonly chunk: Dict; readonly total: number } & (
  | { readonly kind: 'started' }
  | { readonly kind: 'finished'; readonly entry: Dict }
);

/** What the calls of one job share. */
export interface Job {
  readonly jid: string;
  /** The `__pub_*` keywords that describe how the job was published. */
  readonly publication: Dict;
  /** Facts worth keeping until the job ends, such as the package list. Keys start with the module's name. */
  readonly memo: Map<string, unknown>;
  /** What was read from files, by their paths, until `forgetFiles`. */
  readonly readings: Map<string, unknown>;
  /** The job's exit status. A function sets it to fail while still returning data. */
  retcode: number;
}

export interface FileInfo {
  readonly sha256: string;
  readonly size: number;
  readonly mode: number;
}

/** The `salt://` files, on this machine or on a master. Paths are relative to the file root, and lists are sorted. */
export interface FileClient {
  environments(): Promise<string[]>;
  listFiles(saltenv: string, prefix?: string): Promise<string[]>;
  listDirs(saltenv: string, prefix?: string): Promise<string[]>;
  listEmptyDirs(saltenv: string, prefix?: string): Promise<string[]>;
  /** Each link with its target. */
  listSymlinks(saltenv: string, prefix?: string): Promise<Map<string, string>>;
  info(path: string, saltenv: string): Promise<FileInfo | undefined>;
  /** A file on this machine with the same content, to be read and never changed. Large files go this way. */
  localPath(
    path: string,
    saltenv: string,
    transfer?: { readonly gzip?: number | undefined },
  ): Promise<string | undefined>;
  readSource(path: string, saltenv: string): Promise<Source | undefined>;
  /** Drops what the client has kept. Called after a change to the host, which may hold the file root too. */
  forget?(): void;
}

export interface PillarRequest {
  readonly saltenv?: string | undefined;
  readonly pillarenv?: string | undefined;
  /** Pillar given on the command line, which is merged over the result. */
  readonly override?: Dict | undefined;
}

export interface MinionServices {
  /** Compiles a fresh pillar, and leaves the minion's own as it is. Faults are listed under `_errors`. */
  compilePillar(request?: PillarRequest): Promise<Dict>;
  refreshPillar(): Promise<void>;
  /** Takes up the functions and states that a sync has changed. With `anyway`, a tree's own are all loaded anew. */
  reloadModules(anyway?: boolean): Promise<void>;
  /**
   * Reads the grains again and tells the master. As in Salt, the grains that a job has just `stored` hold for the rest of
   * that job, even where the config overrides them. Undefined stands for one that it removed.
   */
  refreshGrains(stored?: ReadonlyMap<Value, Value | undefined>): Promise<void>;
  /** Asks the minion's daemon about its schedule and beacons. Absent in `salt-call`, which has no line to it. */
  readonly askDaemon?: ((request: string, body: Data) => Promise<Value>) | undefined;
  /** Sends one of the protocol's requests. Absent when masterless. */
  readonly askMaster?: ((request: string, body: Data) => Promise<Value>) | undefined;
}

export function newJob(jid: string, publication: Dict = new Map()): Job {
  return { jid, publication, memo: new Map(), readings: new Map(), retcode: 0 };
}

let lastJidMicros = 0;

/** A job id as Salt's: the UTC time to the microsecond, in 20 digits. A process never gives the same one twice. */
export function newJid(): string {
  lastJidMicros = Math.max(lastJidMicros + 1, Date.now() * 1000 + Number((process.hrtime.bigint() / 1000n) % 1000n));
  const stamp = new Date(Math.floor(lastJidMicros / 1000)).toISOString().replace(/\D/g, '');
  return stamp + String(lastJidMicros % 1000).padStart(3, '0');
}

/** For after anything that may have written into the file roots. */
export function forgetFiles({ files, job }: Pick<Context, 'files' | 'job'>): void {
  files.forget?.();
  job.readings.clear();
}
