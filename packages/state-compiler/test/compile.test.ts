import { dict, formatDiagnostic, type Plain, toPlain } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { type Files, type Options, site } from '../../fileserver/test/site.js';
import { type CompileRequest, compileStates } from '../src/internal.js';

/** Compiles the SLS `a`, given as its text or among other files. */
async function compile(tree: string | Files, options: Options = {}, request: Partial<CompileRequest> = {}) {
  const made = site(typeof tree === 'string' ? { 'a.sls': tree } : tree, options);
  const compiled = await compileStates(made.context, { source: { kind: 'sls', names: ['a'] }, ...request });
  const low = toPlain(compiled.low) as Record<string, Plain>[];
  return {
    ...made,
    compiled,
    low,
    names: low.map((chunk) => chunk['name']),
    faults: compiled.diagnostics.map(made.brief),
  };
}

test('the high and low data of an SLS that includes another', async () => {
  const files = {
    'a.sls': 'include: [b]\na:\n  pkg.installed: [version: 1]\n  service: [running]',
    'b.sls': 'b: test.nop',
  };
  const { compiled, low } = await compile(files);
  const a = { __sls__: 'a', __env__: 'base' };
  const b = { __sls__: 'b', __env__: 'base', __sls_included_from__: ['a'] };
  expect(toPlain(compiled.high)).toEqual({
    a: { ...a, service: ['running', { order: 10_001 }], pkg: [{ version: 1 }, 'installed', { order: 10_002 }] },
    b: { ...b, test: ['nop', { order: 10_000 }] },
  });
  expect(low).toEqual([
    { ...b, __id__: 'b', name: 'b', state: 'test', fun: 'nop', order: 10_000 },
    { ...a, __id__: 'a', name: 'a', state: 'service', fun: 'running', order: 10_001 },
    { ...a, __id__: 'a', name: 'a', state: 'pkg', fun: 'installed', version: 1, order: 10_002 },
  ]);
});

test.each<[string, string | Files, Plain[]]>([
  ['an empty SLS', '{# nothing #}', []],
  [
    'includes: relative, glob, cyclic, another environment',
    {
      'a/init.sls': "include: [.x, 'g.*', dev: e]\na: test.nop",
      'a/x.sls': 'include: [..y, a]\nx: test.nop',
      'y.sls': 'y: test.nop',
      'g/2.sls': 'g2: test.nop',
      'g/1.sls': 'g1: test.nop',
      'dev:e.sls': '{{ saltenv }}: test.nop',
    },
    ['y', 'x', 'g1', 'g2', 'dev', 'a'],
  ],
  ['names, less repeats', 'a: {test.nop: [names: [z, b, z, c: [order: 1]]]}', ['c', 'z', 'b']],
  ['no names', 'a: {test.nop: [names: []]}', ['a']],
  ['a name that is not text', 'a: {test.nop: [name: 5]}', ['a']],
  [
    'order',
    'l: {t.f: [order: last]}\nm: {t.f: [order: -1]}\nd: t.f\ntwo: {t.f: [order: 2]}\nf: {t.f: [order: first]}',
    ['f', 'two', 'd', 'm', 'l'],
  ],
  [
    'exclude',
    { 'a.sls': "include: [b, c]\nexclude: [id: b1, sls: 'c*']", 'b.sls': 'b1: t.f\nb2: t.f', 'c.sls': 'c: t.f' },
    ['b2'],
  ],
  ['CRLF, a BOM and other scripts', '\ufeffсоль:\r\n  test.nop:\r\n    - name: 塩\r\n', ['塩']],
  ['names of JavaScript members', 'constructor: {toString.f: [__proto__: 1]}', ['constructor']],
])('%s', async (_why, tree, expected) => {
  expect(await compile(tree)).toMatchObject({ names: expected, faults: [] });
});

test('without state_auto_order, states sort by name', async () => {
  expect((await compile('z: t.f\nb: t.f', { state_auto_order: false })).names).toEqual(['b', 'z']);
});

test.each([['b, c'], [['b', dict({ id: 'c' })]]])('the argument exclude=%j', async (exclude) => {
  const files = { 'a.sls': 'include: [b, c]\na: t.f', 'b.sls': 'b: t.f', 'c.sls': 'c: t.f' };
  expect((await compile(files, {}, { exclude })).names).toEqual(['a']);
});

describe('what other states do to the state t', () => {
  const [x, y] = [{ cmd: 'x' }, { cmd: 'y' }];

  test.each<[string, string, Record<string, Plain | undefined>]>([
    [
      'extend replaces, but adds to requisites',
      'extend: {t: {file.absent: [mode: 2, require: [cmd: y], user: u]}}',
      { fun: 'absent', mode: 2, user: 'u', require: [x, y] },
    ],
    ['extend finds a name', 'extend: {/t: {file: [mode: 2]}}', { mode: 2 }],
    ['require_in by ID', 'y: {cmd.run: [require_in: [file: t]]}', { require: [x, y] }],
    ['watch_in by name', 'y: {cmd.run: [watch_in: [file: /t]]}', { watch: [y] }],
    ['a bare name', 'y: {cmd.run: [onfail_in: [/t]]}', { onfail: [y] }],
    ['an SLS', 'y: {cmd.run: [onchanges_in: [sls: b]]}', { onchanges: [y] }],
    ['a dict', 'y: {cmd.run: [watch_in: {file: t}]}', { watch: [y] }],
    ['earlier items repeat, as in Salt', 'y: {cmd.run: [watch_in: [file: t, cmd: x]]}', { watch: [y, y] }],
    ['prereq', 'y: {cmd.run: [prereq: [file: /t]]}', { prerequired: [y] }],
    ['prereq_in', 'y: {cmd.run: [prereq_in: [file: t]]}', { prereq: [y] }],
    [
      'use_in',
      'y: {cmd.run: [name: n, mode: 9, user: u, watch: [x], use_in: [file: t]]}',
      { name: '/t', mode: 1, user: 'u', watch: undefined },
    ],
    ['use', 'y: {cmd.run: [mode: 9, user: u]}\nextend: {t: {file: [use: [cmd: y]]}}', { mode: 1, user: 'u' }],
    [
      'an excluded SLS does nothing',
      'exclude: [a]\nextend: {t: {file: [mode: 2]}}\ny: {cmd.run: [watch_in: [t]]}',
      { mode: 1, watch: undefined },
    ],
  ])('%s', async (_why, text, expected) => {
    const b = 't: {file.managed: [name: /t, mode: 1, require: [cmd: x]]}\nx: cmd.run';
    const { low, faults } = await compile({ 'a.sls': `include: [b]\n${text}`, 'b.sls': b });
    const t = low.find((chunk) => chunk['__id__'] === 't');
    expect(faults).toEqual([]);
    expect(Object.fromEntries(Object.keys(expected).map((key) => [key, t?.[key]]))).toEqual(expected);
  });

  test('disabled_requisites', async () => {
    const { low } = await compile('t: t.f\ny: {t.f: [watch_in: [t]]}', { disabled_requisites: ['watch_in'] });
    expect(low[0]).not.toHaveProperty('watch');
  });

  test('unresolved data keeps extend as written', async () => {
    const { compiled, low } = await compile('t: t.f\nextend: {t: {t: [x: 1]}}', {}, { resolve: false });
    expect(low[0]).not.toHaveProperty('x');
    expect(toPlain(compiled.high)).toMatchObject({ __extend__: [{ t: { t: [{ x: 1 }], __sls__: 'a' } }] });
  });
});

test('given high data compiles, and is left as it was', async () => {
  const written = {
    a: { 'test.nop': [{ require: ['c'] }] },
    b: { test: ['nop', { require_in: ['a'] }], __sls__: 's' },
  };
  const high = dict(written);
  const { low } = await compile({}, {}, { source: { kind: 'high', high }, orchestrationJid: '7' });
  expect(low).toMatchObject([{ require: ['c', { test: 'b' }], __orchestration_jid__: '7' }, { __sls__: 's' }]);
  expect(toPlain(high)).toEqual(written);
});

describe('faults', () => {
  test.each<[string | Files, string, string?]>([
    [{}, 'error missing-sls -'],
    [{ 'a.sls': 'include:\n  - ngnix', 'nginx.sls': '' }, 'error missing-sls a.sls:2:5', '"nginx"'],
    ['- a', 'error malformed-sls a.sls:1:1'],
    ['include: b', 'error malformed-include a.sls:1:1'],
    ['include: [...b]', 'error malformed-include a.sls:1:11'],
    ['extend: [b]', 'error malformed-extend a.sls:1:1'],
    ['exclude: b', 'error malformed-exclude a.sls:1:1'],
    ['5: t.f', 'error malformed-state a.sls:1:1', 'quotes'],
    ['a:\n  t.f:', 'error malformed-state a.sls:2:3', 'drop the colon'],
    ['a:\n  t.f\n    - name', 'error malformed-state a.sls:2:3', 'put a colon'],
    ['a:\n  t.f:\n    - name x', 'error malformed-state a.sls:3:7'],
    ['a:\n  t.f:\n    - name:x', 'error several-functions a.sls:3:7'],
    ['a:\n  t: [x: 1]', 'error missing-function a.sls:2:3'],
    ['a:\n  t.f: []\n  t.g: []', 'error repeated-module a.sls:3:3'],
    ['a:\n  t.f:\n    - require: b', 'error malformed-requisite a.sls:3:7'],
    ['a:\n  t.f:\n    - watch: [pkg.installed: b]', 'error malformed-requisite a.sls:3:15', '"pkg"'],
    ['a:\n  t.f:\n    - names:\n      - require: [b]', 'error malformed-names a.sls:4:9'],
    [{ 'a.sls': 'include: [b]\nx: t.f', 'b.sls': '\n\nx: t.f' }, 'error duplicate-id b.sls:3:1', 'a.sls:2:1'],
    ['nginx: t.f\nextend:\n  ngnix: {t: []}', 'error missing-extend-target a.sls:3:3', '"nginx"'],
    ['b: pkg.f\na:\n  t.f:\n    - watch_in: [file: b]', 'error missing-requisite a.sls:4:18', '"pkg: b"'],
    ['b: {t.f: [name: n]}\nc: {t.f: [user: n]}\na: {t.f: [watch_in: [t: n]]}', 'error ambiguous-target a.sls:3:22'],
    ['a: {t.f: [watch_in: [b]]}', 'warning ignored-requisite a.sls:1:22'],
    ['a:\n  t.f: []\n  require: [t: b]', 'warning ignored-requisite a.sls:3:3'],
    ['a: {t.f: [5]}', 'warning ignored-argument a.sls:1:11'],
  ])('%j gives %s', async (tree, expected, help) => {
    const { faults, compiled, low } = await compile(tree);
    expect(faults).toEqual([expected]);
    expect(compiled.diagnostics[0]?.help ?? '').toContain(help ?? '');
    expect(low.length === 0).toBe(expected.startsWith('error'));
  });

  test('independent faults come together, and what follows from them does not', async () => {
    const { faults, compiled } = await compile({
      'a.sls': 'include: [b, c, gone]\nextend: {b: {t: []}}\nbad: {t: []}',
      'b.sls': "{% from 'map.jinja' import x %}\nb: t.f",
      'c.sls': "{% from 'map.jinja' import x %}",
      'map.jinja': '\n{% set x = 1 / 0 %}',
    });
    expect(faults).toEqual([
      expect.stringMatching(/ map\.jinja:2:/),
      'error missing-sls a.sls:1:17',
      'error missing-function a.sls:3:7',
    ]);
    expect(compiled.diagnostics.map(formatDiagnostic)[0]).toMatch(/from .*b\.sls:1:.*\n.*from .*a\.sls:1:11/);
  });
});

test('locate leads back through loops, extend, names and _in requisites', async () => {
  const { compiled, at } = await compile({
    'a.sls':
      'include: [b]\nextend:\n  t1:\n    file:\n      - mode: 2\nx:\n  cmd.run:\n    - require_in:\n      - file: t1',
    'b.sls': `{% for n in range(2) %}
t{{ n }}:
  file.managed:
    - require:
      - pkg: p
    - names:
      - n{{ n }}:
        - user: u
{% endfor %}`,
  });
  const chunk = compiled.low.find((one) => one.get('name') === 'n1') ?? new Map();
  const places = ([[], ['fun'], ['name'], ['user'], ['mode'], ['require', 0], ['require', 1], ['absent']] as const).map(
    ([argument, index]: readonly [string?, number?]) => at(compiled.locate(chunk, argument, index)),
  );
  expect(places).toEqual([
    'b.sls:2:1',
    'b.sls:3:3',
    'b.sls:7:9',
    'b.sls:8:11',
    'a.sls:5:9',
    'b.sls:5:9',
    'a.sls:9:9',
    'b.sls:2:1',
  ]);
  expect(compiled.sls.map((sls) => [sls.name, sls.includedBy?.name, at(sls.reason())])).toEqual([
    ['a', undefined, undefined],
    ['b', 'a', 'a.sls:1:11'],
  ]);
});
