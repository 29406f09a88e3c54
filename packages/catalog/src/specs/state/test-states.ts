import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const name = p.any('Any name.');
const kwargs = p.keywords('Ignored.');
const fixed = { name, comment: p.string('The comment to report.').optional(), kwargs };
const keys = (what: string) => p.strings(`Pillar keys that must ${what}.`).default([]);

export const testStateSpecs = defineSpecs('test', {
  nop: { doc: 'Do nothing, and succeed.', params: { name, kwargs } },
  succeed_without_changes: { doc: 'Succeed, and report no change.', params: fixed },
  fail_without_changes: { doc: 'Fail, and report no change.', params: fixed },
  succeed_with_changes: { doc: 'Succeed, and report a made-up change.', params: fixed },
  fail_with_changes: { doc: 'Fail, and report a made-up change.', params: fixed },
  configurable_test_state: {
    doc: 'Report what the arguments say.',
    params: {
      name,
      changes: p.any('Whether to report a change: True, False or `Random`.').default(true),
      result: p.any('The result: True, False or `Random`.').default(true),
      comment: p.string('The comment to report.').default(''),
      warnings: p.strings('Warnings to report.').optional(),
      allow_test_mode_failure: p.bool('Let a dry run report a false result.').default(false),
    },
  },
  show_notification: { doc: 'Show a text as the comment.', params: { name, text: p.any('The text.'), kwargs } },
  check_pillar: {
    doc: 'Fail unless some pillar keys are there, with values of the right types.',
    params: {
      name,
      present: keys('be there'),
      boolean: keys('hold True or False'),
      integer: keys('hold a whole number'),
      string: keys('hold text'),
      listing: keys('hold a list'),
      dictionary: keys('hold a dict'),
      verbose: p.bool('Also name the keys that are right.').default(false),
    },
  },
});

export const stateconfStateSpecs = defineSpecs('stateconf', {
  set: {
    doc: 'Do nothing. It holds arguments for other states to `use`, or stands in a requisite.',
    params: { name, kwargs },
  },
  context: { doc: 'The same as `stateconf.set`.', params: { name, kwargs } },
});
