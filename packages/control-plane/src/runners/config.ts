import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { MASK, traverse } from '@salt-ts/core/internal';
import { masked } from './masked-settings.js';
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
  get(context, { key, default: fallback, delimiter }) {
    const { opts } = context.master.config;
    const found = traverse(opts, key, delimiter);
    if (found === undefined) return fallback;
    if (found !== null) context.recorded = traverse(masked(opts), key, delimiter) ?? MASK;
    return found;
  },
});
