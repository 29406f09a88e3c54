import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export default defineSpecs('mine', {
  get: {
    doc: 'Read what minions have put in the mine, by minion id.',
    params: {
      tgt: p.any('The minions to read from.'),
      fun: p.strings('The name of an entry. With several, the result is by name first.'),
      tgt_type: p.string('How tgt is read.').default('glob'),
      exclude_minion: p.bool("Leave out this minion's own entry.").default(false),
    },
    light: true,
  },
  send: {
    doc: 'Run a function, and put its return in the mine.',
    params: {
      name: p.string('The name of the entry, and by default of the function.'),
      args: p.rest("The function's arguments."),
      mine_function: p.string('The function, when it differs from the name.').optional(),
      allow_tgt: p.any('The minions that may read the entry.').optional(),
      allow_tgt_type: p.string('How allow_tgt is read.').optional(),
      kwargs: p.keywords("The function's keywords."),
    },
  },
  valid: { doc: 'The mine_functions of the config and pillar whose functions exist.', params: {} },
  update: {
    doc: 'Run the mine_functions of the config and pillar, and put their returns in the mine.',
    params: {
      clear: p.bool("Drop this minion's other entries.").default(false),
      mine_functions: p.any('Functions to run instead: a list of names, or a dict as in the config.').optional(),
    },
  },
  delete: { doc: "Drop one of this minion's entries.", params: { fun: p.string('Its name.') }, light: true },
  flush: { doc: "Drop all of this minion's entries.", params: {}, light: true },
});
