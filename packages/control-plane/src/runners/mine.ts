import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { packArguments } from '@salt-ts/transport/internal';
import { dict } from '@salt-ts/core/internal';
import { readMine } from '../mine.js';
import { implementRunners } from './runner.js';
import { returnsOf, targetOf, tgt, tgt_type } from './targeted.js';

const specs = defineSpecs('mine', {
  get: {
    doc: 'What the targeted minions have put in the mine under a name.',
    params: { tgt, fun: p.string('The name.'), tgt_type },
  },
  update: {
    doc: 'Have the targeted minions refresh their mine.',
    params: {
      tgt,
      tgt_type,
      clear: p.bool('Drop their other entries.').default(false),
      mine_functions: p.any('The functions to run, in place of the configured ones.').optional(),
    },
  },
});

export default implementRunners(specs, {
  get: async ({ master }, args) =>
    (await readMine(master, { ...targetOf(args), names: [args.fun] })).get(args.fun) ?? {},
  update: (context, { clear, mine_functions, ...target }) =>
    returnsOf(context, {
      ...targetOf(target),
      fun: 'mine.update',
      arg: packArguments([], dict({ clear, mine_functions })),
    }),
});
