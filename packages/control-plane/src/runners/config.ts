import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { traverse } from '@salt-ts/core/internal';
import { implementRunners } from './runner.js';

const specs = defineSpecs('config', {
  get: {
    doc: "One of the master's settings.",
    params: {
      key: p.string('Its name, or a path such as `file_roots:base`.'),
      default: p.any('What to give when it is not set.').default(''),
      delimiter: p.string('What separates the steps of the path.').default(':'),
    },
  },
});

export default implementRunners(specs, {
  get({ master }, { key, default: fallback, delimiter }) {
    const found = traverse(master.config.opts, key, delimiter);
    return found === undefined ? fallback : found;
  },
});
