import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export default defineSpecs('uwsgi', {
  stats: {
    doc: "Give the figures of uWSGI's stats server.",
    params: { socket: p.string('Where it listens: `host:port`, or the path of a socket.') },
  },
});
