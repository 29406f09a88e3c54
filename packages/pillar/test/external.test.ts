import { type Data, dict, type Plain, toPlain, toValue } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { hasPostgres, startPostgres } from '../../../test/support/postgres.js';
import { hasGit, repository } from '../../fileserver/test/repository.js';
import { type Files, type Options, site } from '../../fileserver/test/site.js';
import { queriesOf, RowTree } from '../src/external/sql-rows.js';
import { compilePillar, type PillarScope } from '../src/internal.js';

function setUp(files: Files = {}) {
  const made = site({ 'top.sls': "base: {'*': [a]}", 'a.sls': 'k: {own: 1, both: own}', ...files });
  const { opts, functions, states, log } = made.context;
  async function compile(ext_pillar: Data, options: Options = {}, scope: Partial<PillarScope> = {}) {
    const all = new Map([
      ...opts,
      ...Object.entries({ cachedir: `${made.root}/cache`, ext_pillar, ...options }).map(
        ([key, value]) => [key, toValue(value)] as const,
      ),
    ]);
    const pillar = await compilePillar({
      opts: all,
      functions,
      states,
      log,
      id: 'web1',
      grains: made.grains,
      ...scope,
    });
    return toPlain(pillar) as Record<string, Plain>;
  }
  return { ...made, compile };
}

const k = { own: 1, both: 'own' };
const echo = [{ cmd_yaml: "echo 'k: {both: %s}'" }];

test.each<[Data, Options, Plain]>([
  [echo, {}, { k: { own: 1, both: 'web1' } }],
  [echo, { ext_pillar_first: true }, { k }],
  [echo, { pillar_source_merging_strategy: 'overwrite' }, { k: { both: 'web1' } }],
  [echo, { exclude_ext_pillar: ['cmd_yaml'] }, { k }],
  [
    [{ cmd_json: 'false' }, { cmd_json: `echo '{"n": 1}'` }],
    {},
    { k, n: 1, _errors: [expect.stringContaining('"cmd_json" failed')] },
  ],
  [[{ cmd_json: 'echo [1]' }], {}, { k, _errors: [expect.any(String)] }],
  [{ cmd_json: 'true' }, {}, { k, _errors: [expect.stringContaining('could not be read')] }],
])('%j with %j', async (entries, options, expected) => {
  expect(await setUp().compile(entries, options)).toEqual(expected);
});

test('with ext_pillar_first, templates see its data', async () => {
  const { compile } = setUp({ 'a.sls': 'seen: {{ pillar.k.both }}' });
  expect(await compile(echo, { ext_pillar_first: true })).toMatchObject({ seen: 'web1' });
});

test('an id stays one argument, and is never an option or code', async () => {
  const { compile } = setUp();
  const counting = [{ cmd_yaml: `sh -c 'echo "n: $#"' sh %s` }];
  expect(await compile(counting, {}, { id: 'a b; $(c)' })).toEqual({ k, n: 1 });
  expect(await compile(counting, {}, { id: '-x' })).toHaveProperty('_errors');
  expect(await compile([{ cmd_yaml: `sh -c 'echo n: %s'` }], {}, { id: '$(echo 1)' })).not.toHaveProperty('n');
});

test('an offline check runs none', async () => {
  expect(await setUp().compile(echo, {}, { offline: true })).toEqual({ k });
});

test("file_tree merges a minion's folder over those of its nodegroups", async () => {
  const { compile } = setUp({
    't/hosts/web1/d/x': '{{ 1 + 1 }}\n',
    't/hosts/web1/keep': 'kept\n',
    't/hosts/other/z': 'z',
    't/nodegroups/web/d/x': 'group',
    't/nodegroups/web/d/y': 'y\n',
    't/nodegroups/db/z': 'z',
  });
  const nodegroups = { web: 'web*', db: 'db*' };
  expect(await compile([{ file_tree: { root_dir: 't', keep_newline: ['ke*'] } }], { nodegroups })).toEqual({
    k,
    d: { x: '{{ 1 + 1 }}', y: 'y' },
    keep: 'kept\n',
  });
  expect(await compile([{ file_tree: { root_dir: 't', template: true, render_default: 'jinja' } }])).toMatchObject({
    d: { x: '2' },
  });
  expect(await compile([{ file_tree: { root_dir: 'gone' } }])).toHaveProperty('_errors');
});

test.skipIf(!hasGit)('git serves a branch as an environment, with a root and a mountpoint', async () => {
  const { root, compile } = setUp();
  const [main, shared] = [repository(`${root}/main`), repository(`${root}/shared`)];
  main.commit({ 'p/top.sls': "{{ saltenv }}: {'*': [g, lib.s]}", 'p/g.sls': 'g: master' });
  main.git('checkout', '-q', '-b', 'dev');
  main.commit({ 'p/g.sls': 'g: dev' });
  shared.commit({ 's.sls': 's: 1' });
  const lib = (env: string) => ({ [`master ${shared.url}`]: [{ mountpoint: 'lib' }, { env }] });
  const on = (branch: string, env = 'base') => [{ git: [{ [`${branch} ${main.url}`]: [{ root: 'p' }] }, lib(env)] }];
  expect(await compile(on('master'))).toEqual({ k, g: 'master', s: 1 });
  expect(await compile(on('__env__', 'dev'), { pillarenv: 'dev' })).toEqual({ g: 'dev', s: 1 });
  expect(await compile(on('dev', 'dev'), { pillarenv: 'base' })).toEqual({ k });
  expect(await compile(on('gone'))).toHaveProperty('_errors');
});

test('a plug-in adds one', async () => {
  const plugin =
    'export default { extPillars: { mine: ({ id, pillar }, given) => ({ got: [id, pillar.k.own, given] }) } };';
  const { root, compile } = setUp({ 'plugin.js': plugin });
  expect(await compile([{ mine: 'x' }], { plugins: [`${root}/base/plugin.js`] })).toEqual({ k, got: ['web1', 1, 'x'] });
});

test.each<[Options, Plain]>([
  [{}, { 1: { 2: { 3: 5, 6: null }, 7: { 8: 9 } } }],
  [{ depth: 1 }, { 1: { b: 7, c: 8, d: 9 } }],
  [{ depth: 2, as_list: true }, { 1: { 2: { c: [3, 3, 6], d: [4, 5, null] }, 7: { c: 8, d: 9 } } }],
  [{ depth: 2, ignore_null: true }, { 1: { 2: { c: 6, d: 5 }, 7: { c: 8, d: 9 } } }],
  [{ with_lists: '1,3' }, { 1: [{ 3: [4, 5], 6: [null] }, { 8: [9] }] }],
  [{ depth: 2, with_lists: [2] }, { 1: { 2: [6, null], 7: [8, 9] } }],
])('rows with %j nest as in Salt', (settings, expected) => {
  const tree = new RowTree();
  const rows = [
    [1, 2, 3, 4],
    [1, 2, 3, 5],
    [1, 2, 6, null],
    [1, 7, 8, 9],
  ];
  for (const query of queriesOf(toValue([{ query: 'q', ...settings }]))) tree.add(query, ['a', 'b', 'c', 'd'], rows);
  expect(toPlain(tree.data)).toEqual(expected);
});

test.skipIf(!hasPostgres)('postgres runs queries for a minion, whose id stays a value', async () => {
  const { port, sql } = await startPostgres();
  const host = await sql('SHOW unix_socket_directories');
  const { compile, logged } = setUp();
  const postgres = { host, port, db: 'postgres' };
  const id = "o'hara";
  const queries = {
    row: { query: "SELECT 'r', %s::text AS id, 2::int8 AS n, true AS b, '5%%' AS p, ARRAY['a'] AS l", depth: 1 },
    doc: { query: `SELECT '{"a": [1]}'::jsonb`, as_json: true },
  };
  expect(await compile([{ postgres: queries }], { postgres }, { id })).toEqual({
    k,
    row: { r: { id, n: 2, b: true, p: '5%', l: ['a'] } },
    doc: { a: [1] },
  });
  expect(await compile([{ postgres: ['SELECT a, b FROM gone'] }], { postgres })).toHaveProperty('_errors');
  expect(logged.join()).toContain('"gone" does not exist');
  expect(await compile([{ postgres: ['SELECT 1, 2'] }], { postgres: { host: `${host}/data`, port } })).toHaveProperty(
    '_errors',
  );
});

test.each<[Data, Plain]>([
  ['*', { site: 'north', db: { host: 'a', port: 1 } }],
  [['db:host', 'db:port', 'absent:key'], { db: { host: 'a', port: 1 } }],
  ['site', { _errors: [expect.stringContaining('extra_minion_data_in_pillar')] }],
])('extra_minion_data_in_pillar with include: %j', async (include, added) => {
  const extra = dict({ site: 'north', db: { host: 'a', port: 1 } });
  const pillar = await setUp().compile([{ extra_minion_data_in_pillar: { include } }], {}, { extra });
  expect(pillar).toEqual({ k, ...(added as object) });
});
