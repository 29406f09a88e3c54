import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const path = p.string('A file in the format of debconf-set-selections: a path, salt:// or http(s) URL.');
const saltenv = p.string('The environment of a salt:// file.').default('base');

export default defineSpecs('debconf', {
  get_selections: {
    doc: 'List every answer by package, as question, type and value. Needs debconf-utils.',
    params: { fetchempty: p.bool('List the questions with no answer too.').default(true) },
  },
  show: { doc: "List one package's answers, or give None.", params: { name: p.string('The package.') } },
  set: {
    doc: 'Answer one question.',
    params: {
      package: p.string('The package that asks.'),
      question: p.string('The name of the question.'),
      type: p.string('Its type, such as boolean, string or select.'),
      value: p.any('The answer.'),
      extra: p.rest('Further words of the answer.'),
    },
  },
  set_file: { doc: 'Load the answers in a file.', params: { path, saltenv } },
  set_template: {
    doc: 'Load the answers in a template.',
    params: {
      path,
      template: p.string('The template engine.'),
      context: p.dict('Variables for the template.').optional(),
      defaults: p.dict('Variables that `context` overrides.').optional(),
      saltenv,
    },
  },
});
