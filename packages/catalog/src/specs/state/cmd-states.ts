import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { commandParams } from './cmd-params.js';

const shared = {
  ...commandParams,
  raise_err: p.bool('Has no effect: a failure always fails the state.').default(false),
  root: p.unsupported('run `chroot` in the command'),
  stateful: p
    .any('The output says whether anything changed. `[{test_name: command}]` also gives the command for a dry run.')
    .default(false),
  ignore_timeout: p.bool('Succeed even if `timeout` ends the command.').default(false),
};
const run = { name: p.string('The command, which a shell reads.'), ...shared };
const script = {
  name: p.string('The script if there is no `source`, then its arguments.'),
  source: p.string('The script: a `salt://` or http(s) URL, or a path on the minion.').optional(),
  args: p.any('Its arguments: text for the shell, or a list of words.').optional(),
  ...shared,
  defaults: p.dict('Variables for the template.').optional(),
  context: p.dict('Variables for the template, over `defaults`.').optional(),
  kwargs: p.keywords('More variables for the template.'),
};

export const cmdStateSpecs = defineSpecs('cmd', {
  run: { doc: 'Run a command.', params: run },
  wait: { doc: 'Run a command when a watched state changes.', params: run },
  watch: { doc: 'The same as `cmd.wait`.', params: run },
  script: { doc: 'Fetch a script and run it.', params: script },
  wait_script: { doc: 'Fetch a script and run it when a watched state changes.', params: script },
});
