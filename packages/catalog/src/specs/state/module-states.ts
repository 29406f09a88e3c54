import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const params = {
  name: p.string('In the old style, the function to call.'),
  returner: p.unsupported("a single call's return cannot be sent to a returner"),
  calls: p.keywords('Each `module.function` with its list of arguments or, in the old style, the arguments of `name`.'),
};

export const moduleStateSpecs = defineSpecs('module', {
  run: { doc: 'Call execution functions.', params },
  wait: { doc: 'Call execution functions when a watched state changes.', params },
  watch: { doc: 'The same as `module.wait`.', params },
});
