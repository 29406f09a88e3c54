import type { Plain } from '@salt-ts/core';

export interface ConnectOptions {
  /** The folder of the master's config. By default `$SALT_CONFIG_DIR`, then /etc/salt. */
  readonly configDir?: string;
  /** Through `external_auth`. Without it the caller is an operator, or a user of `publisher_acl`. */
  readonly login?:
    | { readonly eauth: string; readonly username: string; readonly password: string }
    | { readonly token: string };
}

/** These are passed as they are: no text is read as YAML or as a keyword. */
export interface CallOptions {
  readonly args?: readonly Plain[];
  readonly kwargs?: { readonly [name: string]: Plain };
}

export interface JobOptions extends CallOptions {
  /** Salt's `tgt_type`, such as `grain` or `compound`. By default `glob`, or `list` for an array. */
  readonly targetType?: string;
  /** Seconds to wait for a connected minion that does not acknowledge the job. */
  readonly timeout?: number;
}

export type MinionResult =
  | { readonly id: string; readonly status: 'returned'; readonly value: Plain; readonly retcode: number }
  /** It was not connected; did not acknowledge the job; was cut off during it; or came back without it. */
  | { readonly id: string; readonly status: 'offline' | 'silent' | 'lost' | 'died' };

/** Iterate it once, for each minion's result as it comes. The job runs whether or not you do. */
export interface Job extends AsyncIterable<MinionResult> {
  /** Undefined when no minion matches. */
  readonly jid: string | undefined;
  /** Those that it was meant for. One that turns out not to match gives no result. */
  readonly minions: readonly string[];
  /** Ids in a list that have no accepted key. */
  readonly missing: readonly string[];
}

export interface RunnerResult {
  readonly kind: 'result';
  readonly jid: string;
  readonly value: Plain;
  /** Not 0 when the value tells of a failure, as that of an orchestration may. */
  readonly retcode: number;
}

export type RunnerUpdate =
  | { readonly kind: 'line'; readonly text: string }
  /** A state of an orchestration starts or ends. */
  | { readonly kind: 'progress'; readonly data: { readonly [key: string]: Plain } }
  | RunnerResult;

export interface MasterEvent {
  readonly tag: string;
  readonly data: { readonly [key: string]: Plain };
}

export interface Client {
  /** Publishes a job. */
  run(target: string | readonly string[], fun: string, options?: JobOptions): Promise<Job>;
  /** Calls a runner. One that fails rejects, with the code `runner-failed`. */
  runner(fun: string, options?: CallOptions): Promise<RunnerResult>;
  /** Calls a runner once iterated, and gives what it reports on the way. The result comes last. */
  followRunner(fun: string, options?: CallOptions): AsyncIterable<RunnerUpdate>;
  wheel(fun: string, options?: CallOptions): Promise<RunnerResult>;
  /** The events whose tags fit a glob, from when this resolves until the loop is left, `signal` aborts, or `close`. */
  events(tags?: string, options?: { readonly signal?: AbortSignal }): Promise<AsyncIterable<MasterEvent>>;
  /** Stops waiting for everything. Jobs go on. */
  close(): void;
}
