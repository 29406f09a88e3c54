import type { Data, Value } from '@salt-ts/core/internal';
import { type Parsed, s } from './codec/schema.js';
import { LIMITS } from './limits.js';

/** Agreed in the handshake. A new request or optional field needs no new version; any other change does. */
export const PROTOCOL_VERSION = 1;

const { optional, list, record } = s;
const nothing = record({});
const paths = list(s.path, LIMITS.pathsPerRequest);
const fileInfo = { sha256: s.text, size: s.count, mode: s.count };

export const STANDING = { done: s.count, total: s.count, running: s.text, failures: list(s.text, 100) };

const job = record({
  jid: s.jid,
  /** With a list of functions, `arg` holds one list of arguments for each. */
  fun: s.oneOrMany(s.name),
  /** As in Salt: keywords are a last dict that has `__kwarg__: True`. */
  arg: list(s.any),
  /** The target as the operator wrote it, for the `__pub_*` keywords and `saltutil.running`. */
  tgt: s.oneOrMany(s.text),
  tgt_type: s.text,
  /** What the minion checks itself against. Absent when the id alone decides, which the master knows for sure. */
  match: optional(
    record({ expression: s.oneOrMany(s.text), type: s.text, delimiter: s.text, nodegroups: optional(s.dict) }),
  ),
  user: s.text,
  /** Returners, separated by commas. */
  ret: s.text,
  ret_config: optional(s.text),
  ret_kwargs: optional(s.dict),
  metadata: optional(s.any),
  /** An operator is watching, so a state run sends `job.progress`. */
  progress: optional(s.flag),
  /** Why the job cannot run as it was given. A minion that it matches returns this as its failure. */
  refusal: optional(s.text),
});

/** What the master pushes down the job session (the publish port). Nothing travels the other way. */
export const PUSHES = {
  job,
  /** Signal a running job. Its return says that it was ended. */
  kill: record({ jid: s.jid, signal: s.count }),
};

/** What a minion may ask on a request session (the return port). Who asks is known from the session. */
export const REQUESTS = {
  /**
   * Sent by the daemon each time its job session opens, and before any `job.ack`. `jobs` are those that it runs or
   * holds a return for, and `unstarted` those that it has yet to be allowed.
   */
  'minion.ready': { body: record({ jobs: list(s.jid), unstarted: optional(list(s.jid)) }), reply: s.any },
  /**
   * Whether the job's target matched. Answered once stored, with whether the job may run, and safe to repeat.
   * A quick job that changes nothing runs at once, and its return may stand in for this.
   */
  'job.ack': { body: record({ jid: s.jid, matched: s.flag }), reply: s.flag },
  /** How a state run stands: `running` is a state's ID, and `failures` are those since the last report. */
  'job.progress': { body: record({ jid: s.jid, ...STANDING }), reply: s.any },
  /** Answered once stored, and safe to repeat. The error `unknown-job` means that it will never be taken. */
  'job.return': {
    body: record({
      jid: s.jid,
      /** For several functions, a dict by function. `retcode` is then the first that is not zero. */
      return: s.any,
      retcode: s.int,
      /** For several functions, the exit status of each in turn. */
      retcodes: optional(list(s.int)),
      success: s.flag,
      /** The outputter that the function asks for. */
      out: optional(s.name),
      /** The decrypted values that `return` holds, which the master masks in its events and job cache. */
      secrets: optional(list(s.text)),
      /** The minion was ended during the job, so this is no result of the job's own. */
      died: optional(s.flag),
      /** Only for a job that the minion started itself, as `salt-call` does, under a jid of its own making. */
      own: optional(
        record({ fun: s.name, arg: list(s.any), user: s.text, schedule: optional(s.text), metadata: optional(s.any) }),
      ),
    }),
    reply: s.any,
  },
  'grains.push': { body: record({ grains: s.dict }), reply: s.any },
  /** Compiles a pillar. Faults are listed under `_errors`. */
  pillar: {
    body: record({
      grains: s.dict,
      saltenv: optional(s.saltenv),
      pillarenv: optional(s.saltenv),
      override: optional(s.dict),
      /** The settings that `pass_to_ext_pillars` names. */
      extra: optional(s.dict),
      /** The minion takes the result as its own pillar, so the master keeps it and the grains for targeting. */
      adopt: optional(s.flag),
    }),
    reply: s.dict,
  },
  /** The master's settings that steer a state run: `state_top`, `renderer`, `nodegroups` and so on. */
  'master.options': { body: nothing, reply: s.dict },
  /** The id of the master's cluster, or None. */
  'master.cluster': { body: nothing, reply: optional(s.name) },
  /** Makes this the job session too. For a master whose verdict has no publish port, as those of a cluster. */
  'jobs.open': { body: nothing, reply: s.any },
  /** Deletes the minion's own key. */
  'key.revoke': { body: nothing, reply: s.flag },

  'files.environments': { body: nothing, reply: list(s.text) },
  /** All of an environment, or what starts with `prefix`. Each list is sorted. */
  'files.manifest': {
    body: record({ saltenv: s.saltenv, prefix: optional(s.path) }),
    reply: record({
      files: list(record({ path: s.text, size: s.count, mode: s.count })),
      dirs: list(s.text),
      emptyDirs: list(s.text),
      links: list(record({ path: s.text, target: s.text })),
    }),
  },
  /** One answer for each path, None where there is no such file. */
  'files.hashes': { body: record({ saltenv: s.saltenv, paths }), reply: list(optional(record(fileInfo))) },
  /**
   * As `files.hashes`, with the content of each file that still fits in `LIMITS.fileChunkBytes`. With `ahead`, the
   * master may add small files of that folder whose paths sort after `after`, in order and each with its `path`.
   */
  'files.read': {
    body: record({ saltenv: s.saltenv, paths, ahead: optional(record({ folder: s.path, after: s.text })) }),
    reply: list(optional(record({ ...fileInfo, data: optional(s.bytes), path: optional(s.text) }))),
  },
  /** Up to `LIMITS.fileChunkBytes` from `offset`. Fewer means that the file ends; None, that it is gone. `gzip` is a level. */
  'files.range': {
    body: record({ saltenv: s.saltenv, path: s.path, offset: s.count, gzip: optional(s.count) }),
    reply: optional(s.bytes),
  },
  /** `cp.push`: chunks in order, from offset 0. The file appears on the master with the last one. */
  'files.upload': { body: record({ path: s.path, offset: s.count, data: s.bytes, last: s.flag }), reply: s.any },

  /** `clear` first drops all of the minion's entries, so with no entries it is a flush. */
  'mine.set': {
    body: record({
      entries: list(
        record({
          name: s.name,
          value: s.any,
          allow_tgt: optional(s.oneOrMany(s.text)),
          allow_tgt_type: optional(s.name),
        }),
      ),
      clear: optional(s.flag),
    }),
    reply: s.any,
  },
  'mine.delete': { body: record({ name: s.name }), reply: s.any },
  /** The reply maps each name that has readable entries to a dict of minion ids and values. */
  'mine.get': { body: record({ tgt: s.oneOrMany(s.text), tgt_type: s.name, names: list(s.name, 100) }), reply: s.dict },

  /** Runs a job on other minions, if `peer` allows it. The reply has each return that came within `timeout` seconds. */
  'peer.publish': {
    body: record({
      tgt: s.oneOrMany(s.text),
      tgt_type: s.name,
      fun: s.name,
      arg: list(s.any),
      ret: s.text,
      timeout: s.number,
    }),
    reply: s.dict,
  },
  /** Calls a runner, if `peer_run` allows it. The reply is its return. */
  'peer.runner': { body: record({ fun: s.name, arg: list(s.any) }), reply: s.any },

  /** Puts an event on the master's bus. Tags that the master itself uses are refused. */
  event: { body: record({ tag: s.name, data: s.any }), reply: s.any },
};

export type JobOrder = Parsed<typeof job>;
export type RequestName = keyof typeof REQUESTS;
export type RequestBody<N extends RequestName> = Parsed<(typeof REQUESTS)[N]['body']>;
export type RequestReply<N extends RequestName> = Parsed<(typeof REQUESTS)[N]['reply']>;

/** Sends a request through `send`, such as a session's `request`, and checks the reply. */
export async function ask<N extends RequestName>(
  send: (name: string, body: Data) => Promise<Value>,
  name: N,
  body: RequestBody<N>,
): Promise<RequestReply<N>> {
  return REQUESTS[name].reply(await send(name, body as Data), `the reply to ${name}`) as RequestReply<N>;
}
