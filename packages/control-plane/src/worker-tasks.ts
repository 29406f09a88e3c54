import { type Parsed, s } from '@salt-ts/transport/internal';

const { optional, list, record } = s;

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
    }),
    reply: s.dict,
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
});
