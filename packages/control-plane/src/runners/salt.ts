import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { packArguments } from '@salt-ts/transport/internal';
import { implementRunners } from './runner.js';
import { returnsOf, targetOf, tgt, tgt_type } from './targeted.js';

const fun = p.string('The execution function.');

const specs = defineSpecs('salt', {
  cmd: {
    doc: 'Run an execution function on the master itself.',
    params: {
      fun,
      args: p.rest('Its arguments.'),
      kwargs: p.keywords('Its keywords.'),
      with_pillar: p.unsupported('the master has no pillar of its own', false),
    },
  },
  execute: {
    doc: 'Run an execution function on minions, and give the returns.',
    params: {
      tgt,
      fun,
      arg: p.list('Its arguments.').default([]),
      timeout: p.number('Seconds to wait for a connected minion that does not answer.').optional(),
      tgt_type,
      ret: p.string('Returners, separated by commas.').default(''),
      jid: p.unsupported('the master chooses every jid', ''),
      kwarg: p.dict('Its keywords.').default({}),
    },
  },
});

export default implementRunners(specs, {
  cmd: ({ master }, { fun, args, kwargs }) => master.workers.run(`call/${fun}`, 'call', { fun, args, kwargs }),
  execute: (context, { fun, arg, kwarg, timeout, ret, ...target }) =>
    returnsOf(context, { ...targetOf(target), fun, arg: packArguments(arg, kwarg), timeout, ret }),
});
