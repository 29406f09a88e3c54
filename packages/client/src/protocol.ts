import { type Parsed, s } from '@salt-ts/transport/internal';

/** Checked by `hello`. A new request or optional field needs no new version; any other change does. */
export const LOCAL_PROTOCOL_VERSION = 1;

/** The longest `wait_for_offline`: 24 days, which one timer can hold. */
export const MAX_WAIT_SECONDS = 24 * 86_400;

const { optional, list, record } = s;

const targetFields = { tgt: s.oneOrMany(s.text), tgt_type: s.name, delimiter: optional(s.name) };

const jobFields = {
  ...targetFields,
  /** With a list of functions, `arg` holds one list of arguments for each. */
  fun: s.oneOrMany(s.name),
  /** As in Salt: keywords are a last dict that has `__kwarg__: True`. */
  arg: list(s.any),
  ret: optional(s.text),
  ret_config: optional(s.text),
  ret_kwargs: optional(s.dict),
  metadata: optional(s.any),
  /** Seconds that a minion may stay silent, before `gather_job_timeout` is added. */
  timeout: optional(s.number),
  gather_job_timeout: optional(s.number),
  /** Seconds within which a minion that is not connected may still come and get the job. */
  wait_for_offline: optional(s.number),
  /** Run on this many of the connected matches, picked at random. */
  subset: optional(s.count),
  /** Keep the arguments out of the job cache, as when they are the content of a file. */
  forgetArguments: optional(s.flag),
};

/** The number by which the caller knows the pushes that belong to its request. Without it there are none. */
const stream = optional(s.count);

const selectionFields = {
  /** Accepted minions that match, or may match because the master has no data on them. */
  minions: list(s.text),
  /** Ids that a list names and that have no accepted key. */
  missing: list(s.text),
};

const publication = record({
  jid: optional(s.jid),
  ...selectionFields,
  /** Some of the ids that the target fits, and whose key is pending or rejected. */
  unaccepted: optional(list(s.text)),
});

/**
 * Pushes each `line` that the function prints, and each step of an orchestration as `progress`, to the stream of that
 * name. With `detach`, it answers at once and with the jid alone.
 */
const masterCall = {
  body: record({
    fun: s.name,
    arg: list(s.any),
    timeout: optional(s.number),
    detach: optional(s.flag),
    stream,
    progress: stream,
  }),
  /** Without `success`, the return is an error's text. With a `retcode`, it is data that tells of a failure. */
  reply: record({ jid: s.jid, return: s.any, success: s.flag, retcode: optional(s.int), out: optional(s.name) }),
};

/** What a tool on the master's machine may ask through the local socket. */
export const LOCAL_REQUESTS = {
  hello: { body: record({ version: s.count, user: s.name }), reply: s.any },
  'targets.select': { body: record(targetFields), reply: record(selectionFields) },
  /** Pushes one `outcome` for each of the reply's `minions`. There is no jid when no minion matches. */
  'job.publish': {
    body: record({ ...jobFields, stream, progress: stream, ticket: optional(s.name) }),
    reply: publication,
  },
  /** Follows the job that was published with this random `ticket`, from its first outcome on. */
  'job.follow': {
    body: record({
      ticket: s.name,
      timeout: optional(s.number),
      gather_job_timeout: optional(s.number),
      stream,
      progress: stream,
    }),
    reply: publication,
  },
  'runner.call': masterCall,
  'wheel.call': masterCall,
  /** Pushes each `event` whose tag fits the glob, from the reply until the session closes. */
  'events.listen': { body: record({ tagmatch: s.text, stream: s.count }), reply: s.any },
  /** With a password, a token, or a Unix user's key. The session is then that user's. */
  'auth.login': {
    body: record({
      eauth: optional(s.text),
      username: optional(s.text),
      password: optional(s.text),
      makeToken: optional(s.flag),
      token_expire: optional(s.number),
      token: optional(s.text),
      uid: optional(s.count),
      key: optional(s.text),
      /** For the audit log: the address of the client that this is done for. */
      from: optional(s.name),
    }),
    reply: record({
      name: s.text,
      eauth: optional(s.text),
      groups: list(s.text),
      perms: list(s.any),
      /** Only a new one. */
      token: optional(s.text),
      start: optional(s.number),
      expire: optional(s.number),
    }),
  },
  /** Has the master write this user's key file. */
  'auth.key': { body: record({ uid: s.count }), reply: s.any },
  /** Revokes the session's token. */
  'auth.logout': { body: record({}), reply: s.any },
  /** Fires `salt/netapi/hook/PATH`. */
  'hook.fire': { body: record({ path: s.text, data: s.dict, from: optional(s.name) }), reply: s.any },
  /** Fails while a cluster's master is cut off from its database. */
  'master.health': { body: record({}), reply: s.any },
  /** Figures for monitoring. Those from `jobs` on are counted from the master's start. */
  'master.status': {
    body: record({}),
    reply: record({
      version: s.text,
      uptime: s.number,
      memory: s.count,
      masters: optional(s.count),
      connected: s.count,
      keys: s.dict,
      jobs: s.count,
      returns: s.count,
      failures: s.count,
      allowed: s.count,
      refused: s.count,
    }),
  },
  /** Says that key files were changed. Answered once those minions have been let in or shut out. */
  'keys.changed': {
    body: record({ ids: list(s.text), act: s.oneOf('accept', 'reject', 'delete'), keepData: optional(s.flag) }),
    reply: s.any,
  },
};

/** How a job ended on one minion. */
export const OUTCOME = record({
  id: s.text,
  status: s.oneOf(
    'returned',
    // It checked the target against its own data, and is not meant.
    'unmatched',
    // It had no connection, so the job did not run there.
    'offline',
    // It was sent the job, and did not acknowledge it in time.
    'silent',
    // Its connection ended during the job. A return that comes later is still stored.
    'lost',
    // It came back, and no longer knows of the job.
    'died',
  ),
  return: optional(s.any),
  retcode: optional(s.int),
  success: optional(s.flag),
  out: optional(s.name),
});

export const BUS_EVENT = record({ tag: s.text, data: s.dict });

export type BusEvent = Parsed<typeof BUS_EVENT>;
export type Outcome = Parsed<typeof OUTCOME>;
export type LocalRequestName = keyof typeof LOCAL_REQUESTS;
export type LocalBody<N extends LocalRequestName> = Parsed<(typeof LOCAL_REQUESTS)[N]['body']>;
export type LocalReply<N extends LocalRequestName> = Parsed<(typeof LOCAL_REQUESTS)[N]['reply']>;
export type Login = LocalReply<'auth.login'>;
export type Target = LocalBody<'targets.select'>;
export type Selection = LocalReply<'targets.select'>;
export type JobRequest = Omit<LocalBody<'job.publish'>, 'stream' | 'progress' | 'ticket'>;
export type Publication = LocalReply<'job.publish'>;
