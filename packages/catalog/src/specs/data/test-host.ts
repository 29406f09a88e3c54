import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export default defineSpecs('test', {
  provider: {
    doc: "Give Salt's name for what serves a module on this host, or empty text if nothing does.",
    params: { module: p.string('Such as `pkg` or `service`.') },
  },
});
