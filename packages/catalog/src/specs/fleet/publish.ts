import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const arg = p.any('One argument, or a list of them. `name=value` gives a keyword.').optional();
const timeout = p.number('Seconds to wait.').default(5);
const job = {
  tgt: p.any('The minions.'),
  fun: p.string('The function.'),
  arg,
  tgt_type: p.string('How to read `tgt`.').default('glob'),
  returner: p.string('Returners for the job, separated by commas.').default(''),
  timeout,
};

export default defineSpecs('publish', {
  publish: {
    doc: "Run a function on other minions, if the master's `peer` setting allows it.",
    params: { ...job, via_master: p.unsupported('the master that this job came from is the one asked') },
  },
  full_data: { doc: 'As `publish.publish`, with each return under `ret`.', params: job },
  runner: {
    doc: "Call a runner, if the master's `peer_run` setting allows it.",
    params: { fun: p.string('The runner.'), arg, timeout: p.number('Has no effect, as in Salt.').default(5) },
  },
});
