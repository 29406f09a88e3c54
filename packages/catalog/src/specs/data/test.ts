import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const light = true;
const anything = { args: p.rest('Any values.'), kwargs: p.keywords('Any keywords.') };
const randomHash = {
  doc: 'Hash a random number.',
  params: {
    size: p.int('The greatest number to draw.').default(9_999_999_999),
    hash_type: p.string('The algorithm; by default the `hash_type` option.').optional(),
  },
  light,
};

export default defineSpecs('test', {
  ping: { doc: 'Answer True, to show that the minion is there.', params: {}, light },
  true: { doc: 'Answer True.', params: {}, light },
  false: { doc: 'Answer False.', params: {}, light },
  echo: { doc: 'Answer with the argument.', params: { text: p.any('What to send back.') }, light },
  outputter: { doc: 'Answer with the data, to try an outputter on it.', params: { data: p.any('Any data.') }, light },
  arg: { doc: 'Show the arguments as they arrived, with those that describe the job.', params: anything, light },
  arg_clean: { doc: 'Show the arguments as they arrived.', params: anything, light },
  arg_repr: { doc: 'Show the arguments as Python prints them.', params: anything, light },
  arg_type: { doc: 'Show the type of each argument.', params: anything, light },
  kwarg: { doc: 'Show the keywords, with those that describe the job.', params: { kwargs: anything.kwargs }, light },
  sleep: { doc: 'Wait, then answer True.', params: { length: p.number('Whole seconds.') } },
  rand_sleep: {
    doc: 'Wait for a random time, then answer True.',
    params: { max: p.int('The most seconds.').default(60) },
  },
  version: { doc: 'Give the Salt release that this minion matches.', params: {}, light },
  versions_information: { doc: 'Give the versions of salt-ts, Node and the system.', params: {}, light },
  versions_report: { doc: 'Give the versions of salt-ts, Node and the system, as text.', params: {}, light },
  versions: { doc: 'The same as `test.versions_report`.', params: {}, light },
  conf_test: { doc: 'Give the setting `test.foo`.', params: {} },
  get_opts: { doc: "Give the minion's configuration.", params: {}, light },
  opts_pkg: { doc: "Give the minion's configuration, with its grains.", params: {}, light },
  cross_test: {
    doc: 'Call another function.',
    params: { func: p.string('Its name.'), args: p.list('Its positional arguments.').default([]) },
  },
  try: {
    doc: 'Call another function, and answer None if it fails.',
    params: {
      module: p.string("The function's name."),
      return_try_exception: p.bool('Answer with the error instead of None.').default(false),
      kwargs: p.keywords('Its arguments.'),
    },
  },
  fib: { doc: 'Give a Fibonacci number and the seconds it took.', params: { num: p.int('Which one.') } },
  collatz: { doc: 'Give a Collatz sequence and the seconds it took.', params: { start: p.int('Its first number.') } },
  retcode: { doc: "Set the job's exit status.", params: { code: p.int('The status.').default(42) }, light },
  exception: { doc: 'Fail.', params: { message: p.string("The error's text.").default('Test Exception') }, light },
  raise_exception: {
    doc: 'Fail with a named error.',
    params: { name: p.string('Such as `ValueError`.'), args: p.rest("The error's text.") },
    light,
  },
  assertion: { doc: 'Fail unless a value is true.', params: { assertion: p.bool('The value.') }, light },
  random_hash: randomHash,
  rand_str: randomHash,
});
