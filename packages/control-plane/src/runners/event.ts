import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { implementRunners } from './runner.js';

const specs = defineSpecs('event', {
  send: {
    doc: "Put an event on the master's bus.",
    params: { tag: p.string('Its tag.'), data: p.dict('Its data.').default({}) },
  },
});

export default implementRunners(specs, {
  send({ master }, { tag, data }) {
    master.events.emit(tag, data);
    return true;
  },
});
