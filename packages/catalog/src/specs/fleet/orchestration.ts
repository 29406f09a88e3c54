import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const targeting = {
  tgt: p.any('The minions.'),
  ssh: p.unsupported('orchestration reaches only minions that are connected to the master', false),
  tgt_type: p.string('How to read `tgt`.').default('glob'),
  ret: p.strings('Returners for the job.').default([]),
  ret_config: p.string("The prefix of the returners' other settings.").optional(),
  ret_kwargs: p.dict("Settings that override the returners' own.").optional(),
  fail_minions: p.strings('Minions whose failure does not count, as a list or separated by commas.').default([]),
  timeout: p.number('Seconds that a minion may stay silent. It does not limit a job that is running.').optional(),
  batch: p.string('How many minions run at once: a number, or a percentage such as `25%`.').optional(),
  batch_wait: p.number("Seconds that a finished minion's place in the batch stays empty.").optional(),
  subset: p.int('Run on this many of the connected matches, picked at random.').optional(),
  failhard: p.bool('With `batch`, start no further minion after a failure. Also ends the orchestration.').optional(),
};
const expect_minions = p.bool('Count a targeted minion that gives no return as failed.');

const masterCall = {
  arg: p.list('Its arguments.').default([]),
  kwarg: p.dict('Its keywords.').default({}),
  asynchronous: p.bool('Start it, and do not wait.').default(false),
  kwargs: p.keywords('Further keywords.'),
};

export default defineSpecs('salt', {
  state: {
    doc: 'Apply states on minions. For orchestration.',
    params: {
      name: p.string('A label.'),
      ...targeting,
      highstate: p.bool('Apply what the top file gives each minion.').default(false),
      sls: p.strings('The SLS to apply.').optional(),
      top: p.string('Apply what this top file gives each minion.').optional(),
      saltenv: p.string('The environment to read states from.').optional(),
      test: p.bool("Whether the minions only report what would change. Overrides the orchestration's.").optional(),
      pillar: p.dict("Data to merge over each minion's pillar.").optional(),
      pillarenv: p.string('The environment to read pillar from.').optional(),
      expect_minions: expect_minions.default(true),
      exclude: p.any('States to leave out.').optional(),
      allow_fail: p.int('How many minions may fail before this state does.').default(0),
      concurrent: p.bool('Run even while a minion is in another state run.').default(false),
      queue: p.any("Wait for a minion's other state runs to end.").default(false),
    },
  },
  function: {
    doc: 'Run an execution function on minions. For orchestration.',
    params: {
      name: p.string('The function.'),
      ...targeting,
      expect_minions: expect_minions.default(false),
      fail_function: p
        .string('A function to run on the master afterwards. A false return fails every minion.')
        .optional(),
      arg: p.any('Its arguments, as a list.').default([]),
      kwarg: p.dict('Its keywords.').default({}),
    },
  },
  runner: { doc: 'Call a runner. For orchestration.', params: { name: p.string('The runner.'), ...masterCall } },
  wheel: {
    doc: 'Call a wheel function, such as `key.accept`. For orchestration.',
    params: { name: p.string('The function.'), ...masterCall },
  },
  parallel_runners: {
    doc: 'Call several runners at once, and wait for them all. For orchestration.',
    params: {
      name: p.string('A label.'),
      runners: p.dict('By label, the `name`, `arg` and `kwarg` of each. The label is the default name.'),
    },
  },
  wait_for_event: {
    doc: "Wait for events on the master's bus. For orchestration.",
    params: {
      name: p.string('A glob for their tags.'),
      id_list: p.list('The values to wait for, such as minion ids.'),
      event_id: p.string("The key of an event's data that holds such a value, or a list of them.").default('id'),
      timeout: p.number('Seconds after which to fail.').default(300),
      node: p.unsupported('only the master has an event bus', 'master'),
    },
  },
});
