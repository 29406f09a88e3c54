import { defineSpecs } from '@salt-ts/catalog/internal';
import { dict } from '@salt-ts/core/internal';
import { masked } from '../runners/masked-settings.js';
import { implementRunners } from '../runners/runner.js';

const specs = defineSpecs('config', {
  values: { doc: "The master's settings, with passwords and keys masked.", params: {} },
});

export default implementRunners(specs, {
  values(context) {
    // Those who may read events or jobs need not be allowed this.
    context.recorded = dict();
    return masked(context.master.config.opts);
  },
});
