import { setTimeout as sleep } from 'node:timers/promises';
import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { masked } from './masked-settings.js';
import { implementRunners } from './runner.js';

const specs = defineSpecs('test', {
  arg: {
    doc: 'Give back the arguments, as they were understood.',
    params: { args: p.rest('Any.'), kwargs: p.keywords('Any.') },
  },
  raw_arg: {
    doc: 'As `test.arg`.',
    params: { args: p.rest('Any.'), kwargs: p.keywords('Any.') },
  },
  stdout_print: { doc: 'Print `foo`, and give `bar`.', params: {} },
  get_opts: { doc: "The master's settings.", params: {} },
  sleep: { doc: 'Wait, and give True.', params: { s_time: p.number('Seconds.').default(10) } },
});

export default implementRunners(specs, {
  arg: (_context, { args, kwargs }) => ({ args, kwargs }),
  raw_arg: (_context, { args, kwargs }) => ({ args, kwargs }),
  stdout_print({ print }) {
    print('foo');
    return 'bar';
  },
  get_opts(context) {
    context.recorded = masked(context.master.config.opts);
    return context.master.config.opts;
  },
  sleep: (_context, { s_time }) => sleep(s_time * 1000, true),
});
