import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const key = p.string('The variable.');
const false_unsets = p.bool('A value of False unsets the variable, rather than emptying it.').default(false);
const permanent = p.unsupported('it is for Windows', false);
const setting = {
  false_unsets,
  clear_all: p.bool('Treat every variable that is not named as if its value were False.').default(false),
  update_minion: p
    .bool('In Salt, this also sets them for later jobs. Here it gives a warning on a minion.')
    .default(false),
  permanent,
};
const fallback = p.any('The value of a variable that is not set.').default('');

export const environFunctionSpecs = defineSpecs('environ', {
  setval: {
    doc: 'Set a variable for the rest of this job.',
    params: { key, val: p.any('Text, or False.'), false_unsets, permanent },
  },
  setenv: {
    doc: 'Set several variables for the rest of this job.',
    params: { environ: p.dict('The variables. Each value is text, or False.'), ...setting },
  },
  get: { doc: 'Give the value of a variable.', light: true, params: { key, default: fallback } },
  has_value: {
    doc: 'Tell whether a variable is set.',
    light: true,
    params: { key, value: p.any('The value that it must have.').optional() },
  },
  item: {
    doc: 'Give the values of some variables.',
    light: true,
    params: { keys: p.strings('The variables.'), default: fallback },
  },
  items: { doc: 'Give every variable.', light: true, params: {} },
});

export const environStateSpecs = defineSpecs('environ', {
  setenv: {
    doc: 'Set environment variables for the rest of the run.',
    params: {
      name: p.string('The variable, unless `value` is a dict.'),
      value: p.any('Text, False, or a dict of variables.'),
      ...setting,
    },
  },
});
