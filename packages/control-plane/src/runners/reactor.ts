import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { implementRunners } from './runner.js';

const event = p.string('A glob for tags.');

const specs = defineSpecs('reactor', {
  list: { doc: 'Each tag glob with its reactor files.', params: {} },
  add: {
    doc: 'React to more events, until the master stops.',
    params: { event, reactors: p.strings('Reactor files: `salt://` URLs or absolute paths.') },
  },
  delete: { doc: 'Stop reacting to a tag glob, until the master stops.', params: { event } },
});

export default implementRunners(specs, {
  list: ({ master }) => master.reactor.rules.map(({ tag, files }) => new Map([[tag, [...files]]])),
  async add({ master }, { event, reactors }) {
    const status = master.reactor.add(event, reactors);
    await master.cluster?.tellReactors(event, reactors);
    return { status, comment: status ? 'The reactor is added.' : 'There is a reactor for this glob already.' };
  },
  async delete({ master }, { event }) {
    const status = master.reactor.delete(event);
    await master.cluster?.tellReactors(event, null);
    return { status, comment: status ? 'The reactor is deleted.' : 'There is no reactor for this glob.' };
  },
});
