import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const name = p.string("The entry's name.");
const persist = p.bool('Keep the change over a restart, in minion.d/_schedule.conf.').default(true);
const test = p.bool('Only say what would happen.').default(false);
const offline = p
  .bool('Has no effect: salt-call always works on the config alone, and never needs the daemon.')
  .default(false);
const edit = { name, persist, test, offline };
const interval = (unit: string) => p.number(`Run at this interval, in ${unit}.`).optional();

/** What a schedule entry can say. In the config and in pillar, job_args and job_kwargs are args and kwargs. */
const entry = {
  function: p.string('The function to run.').optional(),
  job_args: p.list('Its arguments.').optional(),
  job_kwargs: p.dict('Its keywords.').optional(),
  seconds: interval('seconds'),
  minutes: interval('minutes'),
  hours: interval('hours'),
  days: interval('days'),
  when: p.any('A time such as "Monday 5:00pm", or a list of them.').optional(),
  cron: p.string('A cron expression.').optional(),
  once: p.string('Run once, at this date and time.').optional(),
  once_fmt: p.string('The strptime format of once.').optional(),
  splay: p.any('Delay each run at random: up to this many seconds, or between start and end.').optional(),
  range: p.dict('Run only between start and end, or with invert only outside them.').optional(),
  skip_during_range: p.dict('Do not run between start and end.').optional(),
  run_after_skip_range: p.bool('Make up for a skipped run when that range ends.').optional(),
  after: p.string('Do not run before this time.').optional(),
  until: p.string('Do not run after this time.').optional(),
  run_on_start: p.bool('Also run when the daemon starts, or the entry is added.').optional(),
  maxrunning: p.int('How many runs may overlap.').optional(),
  jid_include: p.bool('Count runs against maxrunning.').optional(),
  enabled: p.bool('Whether it runs.').optional(),
  return_job: p.bool("Put each run in the master's job list. A failed run is always put there.").optional(),
  returner: p.any('Returners that also get the result.').optional(),
  return_config: p.string("The returners' alternative configuration.").optional(),
  return_kwargs: p.dict("Settings that override the returners' own.").optional(),
  metadata: p.any('Data to keep with each run.').optional(),
};

const at = (doc: string) => p.string(`${doc}, as 2030-01-31T17:00:00.`);
const time_fmt = p.string('The strptime format of the times.').optional();

export const scheduleFunctionSpecs = defineSpecs('schedule', {
  list: {
    doc: "List this minion's schedule.",
    params: {
      show_all: p.bool('Include the entries whose names start with two underscores.').default(false),
      show_disabled: p.bool('Include disabled entries.').default(true),
      where: p.choice(['opts', 'pillar'], 'List only what comes from here.').optional(),
      return_yaml: p.bool('Give YAML text rather than data.').default(true),
      offline,
    },
    light: true,
  },
  is_enabled: {
    doc: 'Give an entry, or with no name say whether the schedule is on.',
    params: { name: name.optional() },
    light: true,
  },
  add: { doc: 'Add an entry.', params: { ...edit, ...entry }, light: true },
  modify: { doc: 'Replace an entry.', params: { ...edit, ...entry }, light: true },
  delete: { doc: 'Remove an entry.', params: edit, light: true },
  purge: { doc: 'Remove every entry that does not come from pillar.', params: { persist, test, offline }, light: true },
  enable_job: { doc: 'Switch an entry on.', params: edit, light: true },
  disable_job: { doc: 'Switch an entry off.', params: edit, light: true },
  enable: { doc: 'Switch the whole schedule on.', params: { persist, test }, light: true },
  disable: { doc: 'Switch the whole schedule off.', params: { persist, test }, light: true },
  save: { doc: 'Write the schedule to minion.d/_schedule.conf.', params: { test }, light: true },
  reload: { doc: 'Take up the entries of minion.d/_schedule.conf.', params: {}, light: true },
  run_job: {
    doc: 'Run an entry now.',
    params: { name, force: p.bool('Run it although it is disabled.').default(false) },
    light: true,
  },
  show_next_fire_time: { doc: 'Tell when an entry runs next.', params: { name }, light: true },
  job_status: { doc: 'Give an entry with the times of its last and next run.', params: { name }, light: true },
  skip_job: { doc: 'Leave out one run.', params: { name, current_time: at('The run'), time_fmt }, light: true },
  postpone_job: {
    doc: 'Move one run.',
    params: { name, current_time: at('The run'), new_time: at('Its new time'), time_fmt },
    light: true,
  },
});

export const scheduleStateSpecs = defineSpecs('schedule', {
  present: { doc: "Keep an entry in the minion's schedule.", params: { name, persist, offline, ...entry } },
  absent: { doc: 'Keep an entry out of the schedule.', params: { name, persist, offline } },
  enabled: { doc: 'Keep an entry switched on.', params: { name, persist, offline } },
  disabled: { doc: 'Keep an entry switched off.', params: { name, persist, offline } },
});
