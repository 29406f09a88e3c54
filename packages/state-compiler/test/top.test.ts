import { expect, test } from 'vitest';
import { type Files, type Options, site } from '../../fileserver/test/site.js';
import { matchTop, type TopRequest } from '../src/internal.js';

const several: Files = {
  'top.sls': "base: {'*': [base1]}\ndev: {'*': [base2]}",
  'dev:top.sls': "base: {'*': [dev1]}\ndev: {'*': [dev2]}",
  'qa:top.sls': "qa: {'*': [qa1]}\nbase:",
};
const external = new Map([['base', ['x', 'a']]]);
const plain = { 'top.sls': "base: {'*': [a, b]}" };

test.each<[string, Files, Options, TopRequest, Record<string, string[]>]>([
  ['no top file', {}, {}, {}, {}],
  [
    'matchers',
    {
      'top.sls': `base:
        'web*': [a]
        'db*': [wrong]
        'os:Debian': [match: grain, b]
        'I@tier:gold and not G@roles:db': [c, a]
        front: [match: nodegroup, d]`,
    },
    { nodegroups: { front: 'L@web1,web2' } },
    {},
    { base: ['a', 'b', 'c', 'a', 'd'] },
  ],
  ['subfilter', { 'top.sls': "base: {'*': [subfilter: {web1: [a], db1: [b]}, c]}" }, {}, {}, { base: ['a', 'c'] }],
  [
    'an item from another environment',
    { 'top.sls': "base: {'*': [a, dev: b]}", 'dev:x': '' },
    {},
    {},
    { base: ['a'], dev: ['b'] },
  ],
  [
    'include',
    { 'top.sls': "include: ['t.*']\nbase: {'*': [a]}", 't/1.sls': 'base: {web1: [b]}' },
    {},
    {},
    { base: ['a', 'b'] },
  ],
  ['merge', several, {}, {}, { base: ['base1'], dev: ['base2'], qa: ['qa1'] }],
  ['same', several, { top_file_merging_strategy: 'same' }, {}, { base: ['base1'], dev: ['dev2'], qa: ['qa1'] }],
  [
    'same falls back to default_top',
    { 'top.sls': "dev: {'*': [a]}", 'dev:x': '' },
    { top_file_merging_strategy: 'same' },
    {},
    { dev: ['a'] },
  ],
  [
    'merge_all, in env_order',
    several,
    { top_file_merging_strategy: 'merge_all', env_order: ['dev', 'base'] },
    {},
    { base: ['dev1', 'base1'], dev: ['dev2', 'base2'] },
  ],
  ['saltenv', several, {}, { saltenv: 'dev' }, { dev: ['dev2'] }],
  ['state_top_saltenv', several, { state_top_saltenv: 'dev' }, {}, { dev: ['dev2'] }],
  [
    'another top file',
    { ...plain, 'other.sls': 'base: {web1: [c]}' },
    {},
    { topfile: 'salt://other.sls' },
    { base: ['c'] },
  ],
  ['whitelist', plain, {}, { whitelist: ['b'] }, { base: ['b'] }],
  ['external SLS go last', plain, {}, { external }, { base: ['a', 'b', 'x'] }],
  ['or first', plain, { master_tops_first: true }, { external }, { base: ['x', 'a', 'b'] }],
])('%s', async (_why, files, options, request, expected) => {
  const { matches, diagnostics } = await matchTop(site(files, options).context, request);
  expect([Object.fromEntries(matches), diagnostics]).toEqual([expected, []]);
});

test.each([
  ['- base', 'error malformed-top top.sls:1:1'],
  ['base:', 'error malformed-top top.sls:1:1'],
  ['base:\n  db1:', 'error malformed-top top.sls:2:3'],
  ['base:\n  web1:\n    - a:', 'error ignored-top-item top.sls:3:7'],
  ['include: a', 'error malformed-top top.sls:1:1'],
  ['base:\n  web1 and: [a]', 'warning bad-target top.sls:2:3'],
  ['base:\n  web1: [mars: a]', 'warning ignored-top-item top.sls:2:10'],
])('the top file %j gives %s', async (text, expected) => {
  const { context, brief } = site({ 'top.sls': text });
  expect((await matchTop(context)).diagnostics.map(brief)).toEqual([expected]);
});
