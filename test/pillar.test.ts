import { expect, test } from 'vitest';
import { masterless } from './support/sandbox.js';

test.each([
  ['its own pillar', [], 'unseen'],
  ['a second compile, whose templates see the first, when given an override', ['pillar={other: 1}'], 'first'],
])('a state run under salt-call uses %s', async (_why, args, expected) => {
  const minion = masterless({
    'pillar/top.sls': "base: {'*': [a]}",
    'pillar/a.sls': "key: first\nseen: {{ pillar.get('key', 'unseen') }}",
    'salt/s.sls': '{{ pillar.seen }}: test.nop',
  });
  expect(await minion.call('state.show_low_sls', 's', ...args)).toMatchObject([{ name: expected }]);
});
