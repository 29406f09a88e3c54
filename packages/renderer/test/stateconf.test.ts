import { type Dict, placeOf, toPlain } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { renderPipeline } from '../src/pipeline.js';
import { optionsFor } from './support/templates.js';

const render = (text: string, sls = 'shop.till', stateconfOverrides?: Map<string, Dict>) =>
  renderPipeline({ file: 'main', text }, { ...optionsFor(), sls, path: 'shop/till.sls', stateconfOverrides });

const dataOf = async (...args: Parameters<typeof render>) => toPlain((await render(...args)).data) as object;

test('dotted IDs belong to the SLS, and come after the others', async () => {
  const data = await dataOf(`#!stateconf
include: [.door, ..base]
extend:
  .door::bell: {cmd: [{watch: [{pkg: .drawer}]}]}
.drawer: pkg.installed
plain:
  cmd.run: [{cwd: {{ sls_dir }} }, {require: [{pkg: .drawer}, {cmd: .door::bell}]}]
`);
  expect(Object.entries(data)).toEqual([
    ['include', ['shop.door', 'base']],
    ['extend', { 'shop.door::bell': { cmd: [{ watch: [{ pkg: 'shop.till::drawer' }] }] } }],
    [
      'plain',
      { 'cmd.run': [{ cwd: 'shop' }, { require: [{ pkg: 'shop.till::drawer' }, { cmd: 'shop.door::bell' }] }] },
    ],
    ['shop.till::drawer', { 'pkg.installed': [{ name: 'drawer' }] }],
    ['shop.till::goal', { 'stateconf.set': [{ require: [{ pkg: 'shop.till::drawer' }, { cmd: 'plain' }] }] }],
  ]);
});

test('the text reads its parameters, as an earlier SLS has extended them', async () => {
  const till = `#!stateconf -G yaml . jinja
.own: {stateconf.set: [{port: 80}, {user: ann}]}
# --- end of state config ---
a: {test.nop: [{at: "{{ own.user }}:{{ own.port }}"}]}
`;
  const overrides = new Map();
  expect(await dataOf(till, 'shop.till', overrides)).toHaveProperty('a', { 'test.nop': [{ at: 'ann:80' }] });
  await render('#!stateconf\nextend: {".till::own": {stateconf.set: [{port: 81}]}}', 'shop.main', overrides);
  expect(await dataOf(till, 'shop.till', overrides)).toHaveProperty('a', { 'test.nop': [{ at: 'ann:81' }] });
});

test('the flags order the states, and add a start', async () => {
  expect(await dataOf('#!yaml|stateconf -pGos\na: test.nop\nb: {cmd.run: [{require: [{pkg: c}]}]}', 's')).toEqual({
    a: { 'test.nop': [] },
    b: { 'cmd.run': [{ require: [{ pkg: 'c' }, { test: 'a' }] }] },
    's::start': { 'stateconf.set': [{ require_in: [{ test: 'a' }] }] },
  });
});

test('a renamed state is found where it was written', async () => {
  const { locate } = await render('#!stateconf\na: test.nop\n{# gap #}\n.b: test.nop\n');
  expect(placeOf(locate(['shop.till::b'], 'key'))).toContain('main:4:1');
});

test.each([
  ['#!stateconf -x\na: test.nop', 'cannot take "-x"'],
  ['#!stateconf yaml . mako\na: test.nop', '"mako" is not available'],
  ['#!stateconf\n.goal: test.nop', 'makes the state ".goal" itself'],
  ['#!stateconf\n.a: test.nop\nshop.till::a: test.nop', 'written twice'],
])('refuses %j', async (text, message) => {
  await expect(render(text)).rejects.toThrow(message);
});
