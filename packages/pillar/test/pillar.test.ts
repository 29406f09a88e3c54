import type { PillarRequest } from '@salt-ts/catalog/internal';
import { dict, type Plain, toPlain } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { type Files, type Options, site } from '../../fileserver/test/site.js';
import { compilePillar, tracePillar } from '../src/internal.js';

function setUp(files: Files, options?: Parameters<typeof site>[1]) {
  const made = site({ 'top.sls': "base: {'*': [a]}", ...files }, options);
  const { opts, functions, states, log } = made.context;
  const scope = { opts, functions, states, log, id: 'web1', grains: made.grains };
  const compile = async (request?: PillarRequest) =>
    toPlain(await compilePillar(scope, request)) as Record<string, Plain>;
  return { ...made, scope, compile };
}

const two: Files = {
  'top.sls': "base: {'*': [a, b]}",
  'a.sls': 'k: {d: {x: 1}, l: [1, 2], o: 1}',
  'b.sls': 'k: {d: {y: 2}, l: [2, 3]}',
};
const environments: Files = {
  'a.sls': '{k: base, b: 1}',
  'dev:top.sls': "dev: {'*': [a]}",
  'dev:a.sls': 'k: {{ saltenv }}',
};

test.each<[string, Files, Options, Plain]>([
  ['no top file', { 'top.sls': '' }, {}, {}],
  ['dicts merge and lists are replaced', two, {}, { k: { d: { x: 1, y: 2 }, l: [2, 3], o: 1 } }],
  ['pillar_merge_lists', two, { pillar_merge_lists: true }, { k: { d: { x: 1, y: 2 }, l: [1, 2, 3], o: 1 } }],
  ['overwrite', two, { pillar_source_merging_strategy: 'overwrite' }, { k: { d: { y: 2 }, l: [2, 3] } }],
  [
    'targets, globs and ignore_missing',
    {
      'top.sls': "base: {'G@roles:web': ['g.*'], 'db*': [a], 'os:Debian': [match: grain, ignore_missing: true, gone]}",
      'a.sls': 'a: 1',
      'g/1.sls': 'g1: 1',
      'g/2/init.sls': 'g2: 1',
    },
    {},
    { g1: 1, g2: 1 },
  ],
  ['order', { 'top.sls': "base: {'*': [order: 2, a], web1: [b]}", 'a.sls': 'k: a', 'b.sls': 'k: b' }, {}, { k: 'a' }],
  [
    'a top file includes another',
    { 'top.sls': 'include: [t]', 't.sls': 'base: {web1: [a]}', 'a.sls': 'a: 1' },
    {},
    { a: 1 },
  ],
  ['a file beats its includes', { 'a.sls': '{include: [b], k: a}', 'b.sls': '{k: b, b: 1}' }, {}, { k: 'a', b: 1 }],
  [
    'unless told otherwise',
    { 'a.sls': '{include: [b], k: a}', 'b.sls': 'k: b' },
    { pillar_includes_override_sls: true },
    { k: 'b' },
  ],
  [
    'key and defaults',
    { 'a.sls': "include: [b: {key: 'x:y', defaults: {v: 7}}]", 'b.sls': 'k: {{ v }}' },
    {},
    { x: { y: { k: 7 } } },
  ],
  [
    'a file is rendered for its first include only',
    { 'a.sls': 'include: [b: {key: p, defaults: {v: 1}}, b: {key: q, defaults: {v: 2}}]', 'b.sls': 'k: {{ v }}' },
    {},
    { p: { k: 1 }, q: { k: 1 } },
  ],
  [
    'a relative include is read both ways',
    { 'a/init.sls': 'include: [.c]', 'a/c.sls': 'near: 1', 'c.sls': 'far: 1' },
    {},
    { far: 1, near: 1 },
  ],
  ['a cycle of includes', { 'a.sls': '{include: [b], a: 1}', 'b.sls': '{include: [a], b: 1}' }, {}, { a: 1, b: 1 }],
  [
    'an alias stays one dict',
    { ...two, 'a.sls': 'x: &x {k: 1}\ny: *x', 'b.sls': 'x: {k: 2}' },
    {},
    { x: { k: 2 }, y: { k: 2 } },
  ],
  ['every environment counts', environments, {}, { k: 'dev', b: 1 }],
  ['pillarenv picks one', environments, { pillarenv: 'dev' }, { k: 'dev' }],
  ['pillarenv_from_saltenv', environments, { pillarenv_from_saltenv: true, saltenv: 'base' }, { k: 'base', b: 1 }],
  [
    'the strategy none reads one top file',
    environments,
    { pillar_source_merging_strategy: 'none' },
    { k: 'base', b: 1 },
  ],
  ['CRLF, a BOM and other scripts', { 'a.sls': '\ufeffключ: 塩\r\nb: 1\r\n' }, {}, { ключ: '塩', b: 1 }],
])('%s', async (_why, files, options, expected) => {
  expect(await setUp(files, options).compile()).toEqual(expected);
});

test('__proto__ is an ordinary key', async () => {
  const { scope } = setUp({ ...two, 'a.sls': '__proto__: {x: 1}', 'b.sls': '__proto__: {y: 2}' });
  expect((await compilePillar(scope)).get('__proto__')).toEqual(dict({ x: 1, y: 2 }));
  expect('x' in {}).toBe(false);
});

test('__env__ serves the environment that is asked for', async () => {
  const files = { 'topic:top.sls': "{{ saltenv }}: {'*': [a]}", 'topic:a.sls': 'k: 1' };
  const { compile } = setUp(files, (root) => ({ pillar_roots: { __env__: [`${root}/__env__`] } }));
  expect(await compile({ pillarenv: 'topic' })).toEqual({ k: 1 });
});

test('an override wins, and templates see only the current pillar', async () => {
  const { scope } = setUp({ 'a.sls': 'k: {x: 1, y: 1}\nseen: {{ pillar | list }}' });
  const override = dict({ k: { x: 2 } });
  const pillar = await compilePillar({ ...scope, current: dict({ old: 1 }) }, { override });
  expect(toPlain(pillar)).toEqual({ k: { x: 2, y: 1 }, seen: ['old'] });
  expect(toPlain(override)).toEqual({ k: { x: 2 } });
});

test('imports come from the pillar tree, and salt:// from the state tree', async () => {
  const text = "{% from 'm.jinja' import v %}k: {{ [v, salt['cp.list_states']()] }}";
  const files = { 'a.sls': text, 'm.jinja': '{% set v = 1 %}', 'states:s.sls': '' };
  const { compile } = setUp(files, (root) => ({ file_roots: { base: [`${root}/states`] } }));
  expect(await compile()).toEqual({ k: [1, ['s']] });
});

describe('faults', () => {
  const broken = {
    'top.sls': "base: {'*': [a, b]}",
    'a.sls': 'fine: 1',
    'b.sls': 'x: 1\npassword: hunter2 {{ nope }}',
  };

  test('a minion learns which file failed, the log learns where, and neither gets its text', async () => {
    const { compile, logged } = setUp(broken);
    const pillar = await compile();
    expect(pillar).toEqual({ fine: 1, _errors: [expect.stringContaining('"b"')] });
    expect(logged).toEqual([expect.stringMatching(/^error: .*b\.sls:2:22: .*nope/)]);
    expect(JSON.stringify([pillar, logged])).not.toContain('hunter2');
  });

  test('pillar_safe_render_error: False gives the minion everything', async () => {
    const { _errors } = await setUp(broken, { pillar_safe_render_error: false }).compile();
    expect(_errors).toEqual([expect.stringContaining('password: hunter2')]);
  });

  test.each<[Files, Options, string[]]>([
    [{}, {}, ['error missing-sls top.sls:1:14']],
    [
      { 'a.sls': 'include: [x, b]', 'b.sls': '- 1' },
      {},
      ['error missing-sls a.sls:1:11', 'error malformed-pillar b.sls:1:1'],
    ],
    [{ 'a.sls': 'include: b' }, {}, ['error malformed-pillar a.sls:1:10']],
    [{ 'a.sls': 'include: [b: 1]' }, {}, ['error malformed-pillar a.sls:1:11']],
    [{ 'top.sls': 'base:\n  other:' }, {}, ['error malformed-top top.sls:2:3']],
    [{ 'top.sls': 'base:\n  web1:\n    - a:' }, {}, ['warning ignored-top-item top.sls:3:7']],
    [{ 'a.sls': '' }, { ext_pillar: [{ vault: 'x' }] }, ['error bad-config -']],
  ])('%j with %j', async (files, options, expected) => {
    const { scope, brief } = setUp(files, options);
    expect((await tracePillar(scope)).diagnostics.map(brief)).toEqual(expected);
  });
});

test('origins lists each file and line that set a key, in order', async () => {
  const { scope, at } = setUp({
    'top.sls': "base: {'*': [a, c]}",
    'a.sls': 'include: [b: {key: app}]\napp:\n  port: 2',
    'b.sls': '{% for key in ["host", "port"] %}\n{{ key }}: 1\n{% endfor %}',
    'c.sls': 'app: {other: 1}',
  });
  const traced = await tracePillar(scope, { override: dict({ app: { port: 3 } }) });
  expect(traced.origins(['app', 'port']).map(({ sls, span, value }) => [sls, at(span), value])).toEqual([
    ['b', 'b.sls:2:4', 1],
    ['a', 'a.sls:3:3', 2],
    [undefined, undefined, 3],
  ]);
  expect(traced.origins(['nothing'])).toEqual([]);
});
