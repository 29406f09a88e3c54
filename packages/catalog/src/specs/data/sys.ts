import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const names = { args: p.rest('Modules, full names or globs. All by default.') };
const module = { module: p.string('A module, a full name or a glob. All by default.').default('') };

export default defineSpecs('sys', {
  doc: { doc: 'Describe execution functions and their arguments.', params: names },
  state_doc: { doc: 'Describe state functions and their arguments.', params: names },
  list_functions: { doc: 'List execution functions.', params: names },
  list_state_functions: { doc: 'List state functions.', params: names },
  list_modules: { doc: 'List execution modules.', params: names },
  list_state_modules: { doc: 'List state modules.', params: names },
  argspec: { doc: 'Give the signatures of execution functions.', params: module },
  state_argspec: { doc: 'Give the signatures of state functions.', params: module },
  reload_modules: {
    doc: "Load the tree's own modules anew, and answer True.",
    params: {},
    light: true,
  },
});
