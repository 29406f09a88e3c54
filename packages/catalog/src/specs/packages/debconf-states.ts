import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export default defineSpecs('debconf', {
  set: {
    doc: "Keep a package's questions answered. Needs debconf-utils.",
    params: {
      name: p.string('The package.'),
      data: p.dict('Each question, with a dict of its `type` and `value`.'),
    },
  },
  set_file: {
    doc: 'Load the answers in a file, on every run.',
    params: {
      name: p.string('Any name.'),
      source: p.string('A file in the format of debconf-set-selections: a path, salt:// or http(s) URL.'),
      template: p.string('The engine to render it with.').optional(),
      context: p.dict('Variables for the template.').optional(),
      defaults: p.dict('Variables that `context` overrides.').optional(),
    },
  },
});
