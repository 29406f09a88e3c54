import { type Parsed, s } from '@salt-ts/transport/internal';

const { optional, list, record } = s;

const reaction = record({
  id: s.text,
  kind: s.oneOf('local', 'runner', 'wheel'),
  fun: s.name,
  arg: list(s.any),
  /** Only for `local`. */
  job: optional(
    record({
      tgt: s.oneOrMany(s.text),
      tgt_type: s.name,
      ret: s.text,
      ret_config: optional(s.text),
      ret_kwargs: optional(s.dict),
      timeout: optional(s.number),
      metadata: optional(s.any),
    }),
  ),
});

export type Reaction = Parsed<typeof reaction>;

/** Work that may take long or never end, and so is not done in the master's own process. */
export const WORKER_TASKS = {
  match: {
    body: record({
      expression: s.oneOrMany(s.text),
      type: s.text,
      delimiter: s.text,
      subjects: list(record({ id: s.text, grains: s.dict, pillar: s.dict })),
    }),
    reply: list(s.text),
  },
  pillar: {
    body: record({
      id: s.text,
      grains: s.dict,
      saltenv: optional(s.text),
      pillarenv: optional(s.text),
      override: optional(s.dict),
      extra: optional(s.dict),
      /** Give the SLS names by environment, and render none. */
      onlyTop: optional(s.flag),
    }),
    reply: s.dict,
  },
  /** Renders a reactor file for an event. */
  reactor: {
    body: record({ file: s.text, tag: s.text, data: s.dict }),
    reply: record({ reactions: list(reaction), errors: list(s.text) }),
  },
  /** An execution function, run on the master. */
  call: { body: record({ fun: s.text, args: list(s.any), kwargs: s.dict }), reply: s.any },
};

export type TaskName = keyof typeof WORKER_TASKS;
export type TaskBody<N extends TaskName> = Parsed<(typeof WORKER_TASKS)[N]['body']>;
export type TaskReply<N extends TaskName> = Parsed<(typeof WORKER_TASKS)[N]['reply']>;

export const LOG_RECORD = record({
  level: s.oneOf('critical', 'error', 'warning', 'info', 'debug', 'trace'),
  message: s.text,
  /** Workers come and go, so the master sees to it that this is logged only once. */
  once: optional(s.flag),
});
