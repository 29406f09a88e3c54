import { expect, test } from 'vitest';
import { dict, MASK, Secrets, withSecrets } from '../src/internal.js';

test.each([
  [['hunter2'], 'hunter2 and hunter2!', '* and *!'],
  [['abcdef', 'defghi'], '<abcdefghi>', '<*>'],
  [['abcd', 'abcdef'], 'abcdef', '*'],
  [['abc'], 'abc', 'abc'],
  [['first line\nsecond line\n'], '+first line\n+second line\n', '+*\n+*\n'],
  [['say "hi"'], '{"k": "say \\"hi\\""}', '{"k": "*"}'],
])('%j in %j', (secrets, text, expected) => {
  expect(new Secrets(secrets).maskText(text).replaceAll(MASK, '*')).toBe(expected);
});

test('keys stay, and states whose tags differ only in a secret stay apart', () => {
  const data = dict({ result: ['result'], 'cmd_|-x_|-aaaa_|-run': 1, 'cmd_|-x_|-bbbb_|-run': 2 });
  expect([...new Secrets(['result', 'aaaa', 'bbbb']).mask(data)]).toEqual([
    ['result', [MASK]],
    [`cmd_|-x_|-${MASK}_|-run`, 1],
    [`cmd_|-x_|-${MASK}*_|-run`, 2],
  ]);
});

test('a pillar lists only the secrets that it holds, whatever it says itself', () => {
  const pillar = dict({ k: 'x hunter2', __secrets__: ['planted'] });
  expect(withSecrets(pillar, new Secrets(['hunter2', 'unused'])).get('__secrets__')).toEqual(['hunter2']);
  expect(withSecrets(pillar, new Secrets()).has('__secrets__')).toBe(false);
});
