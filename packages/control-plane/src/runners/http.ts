import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { implementRunners } from './runner.js';

const specs = defineSpecs('http', {
  query: {
    doc: 'Make an HTTP request from the master.',
    params: {
      url: p.string('An http or https URL.'),
      output: p.bool('Has no effect, as in Salt.').default(true),
      kwargs: p.keywords('The options of the `http.query` execution function.'),
    },
  },
});

export default implementRunners(specs, {
  query: ({ master }, { url, kwargs }) =>
    master.workers.run('call/http.query', 'call', { fun: 'http.query', args: [url], kwargs }),
});
