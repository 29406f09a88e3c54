import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { BIN, masterless } from './support/sandbox.js';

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

test('salt-call reads arguments from standard input', () => {
  const argv = [`${BIN}/salt-call`, '-c', masterless().path('minion1/etc'), '--out=json', '--args-stdin', 'test.arg'];
  const { stdout } = spawnSync(process.execPath, argv, { input: 'a b\r\nkey=é\n', encoding: 'utf8' });
  expect(JSON.parse(stdout).local).toMatchObject({ args: ['a b'], kwargs: { key: 'é' } });
});

test('salt-call exits with 255 for a function that does not exist', async () => {
  expect(await masterless().saltCall('test.pign')).toMatchObject({
    code: 255,
    stderr: expect.stringMatching(/test.ping/),
  });
});
