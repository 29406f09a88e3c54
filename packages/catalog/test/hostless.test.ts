import { dict, type Dict, loggerFrom, SaltError, toPlain, toValue } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { callFunction, type Context, type FileClient, hostlessFunctions, newJob, Registry } from '../src/internal.js';

const OPTS = {
  id: 'web1',
  both: { from: 'opts' },
  joined: [1],
  'x.a': 1,
  nodegroups: {
    either: 'web1 or db1',
    ids: ['web1', 'db2'],
    nested: 'N@either and G@os:Ubuntu',
    pattern: 'web[0-9]',
    seoul: ['G@site:rack:r1*', 'or', 'db*'],
  },
};
const GRAINS = {
  id: 'web1',
  os: 'Ubuntu',
  os_family: 'Debian',
  osmajorrelease: 22,
  roles: ['cache', 'db'],
  site: { rack: 'r12', tags: ['cold'] },
  disks: [{ name: 'sda' }, { name: 'sdb' }],
  url: 'http://repo:8080',
  nothing: null,
  both: { from: 'grains', g: 1 },
  ipv4: ['127.0.0.1', '10.1.2.3'],
  ipv6: ['fd00::5'],
  serialnumber: '12345678',
};
const PILLAR = {
  role: 'Prod-web',
  app: { port: 2, list: [1, 2], db: { host: 'h' } },
  both: { from: 'pillar', p: 1 },
  nil: null,
  joined: [2],
  master: { joined: [3], only: 'master', 'x.b': 2 },
};
const FILES = new Map([
  ['app/defaults.yaml', 'port: 80\nusers: {root: 0}\n'],
  ['app/init.sls', ''],
  ['app/web/site.sls', ''],
]);

const files: Pick<FileClient, 'listFiles' | 'listDirs' | 'readSource'> = {
  listFiles: async (_, prefix = '') => [...FILES.keys()].filter((path) => path.startsWith(prefix)),
  listDirs: async () => ['.', 'app', 'app/web'],
  readSource: async (file) => (FILES.has(file) ? { file, text: FILES.get(file)! } : undefined),
};

function setUp(overrides: Partial<Context> = {}) {
  const logged: string[] = [];
  const context: Context = {
    opts: dict(OPTS),
    log: loggerFrom((level, message) => logged.push(`${level}: ${message}`)),
    files: files as FileClient,
    functions: new Registry([hostlessFunctions]),
    states: new Registry([]),
    caller: 'operator',
    job: newJob('1'),
    grains: async () => dict(GRAINS),
    pillar: async () => dict(PILLAR),
    ...overrides,
  };
  const call = async (name: string, args: unknown[] = [], kwargs: object = {}) =>
    toPlain(await callFunction(context, name, toValue(args as never) as never, dict(kwargs as never)));
  return { call, logged, context };
}

describe('as recorded from Salt 3007.8', () => {
  test.each<[string, unknown[], object, unknown]>([
    ['grains.get', ['site:rack'], {}, 'r12'],
    ['grains.get', ['nothing', 'x'], {}, null],
    ['grains.get', ['missing'], {}, ''],
    ['grains.get', ['disks/name'], { delimiter: '/' }, 'sda'],
    ['grains.item', ['os', 'site:rack', 'missing'], { default: 0 }, { os: 'Ubuntu', 'site:rack': 'r12', missing: 0 }],
    ['grains.item', ['id', 'serialnumber'], { sanitize: true }, { id: 'MINION.DOMAINNAME', serialnumber: '123456XX' }],
    ['grains.has_value', ['nothing'], {}, true],
    ['grains.equals', ['osmajorrelease', '22'], {}, true],
    ['grains.filter_by', [{ 'Deb*': 1, default: 2 }], {}, 1],
    ['grains.filter_by', [{ Arch: 1 }], {}, null],
    ['grains.filter_by', [{ db: 'D', cache: null }, 'roles'], {}, 'D'],
    [
      'grains.filter_by',
      [{ '22': { a: { x: 1 } }, b: { a: { y: 2 } } }, 'osmajorrelease', { a: { z: 3 } }],
      { base: 'b' },
      { a: { y: 2, x: 1, z: 3 } },
    ],
    ['grains.filter_by', [{ b: { a: 1 } }], { base: 'b', merge: '' }, { a: 1 }],
    ['grains.filter_by', [{}], { merge: { a: 1 } }, { a: 1 }],
    ['grains.filter_by', [{ '*': 1, default: 2 }], { grain: 'missing' }, 2],
    ['pillar.get', ['nil', 'x'], {}, null],
    ['pillar.get', ['missing', null], {}, null],
    ['pillar.get', ['missing', { a: 1 }], { merge: true }, { a: 1 }],
    [
      'pillar.get',
      ['app', { list: [0], db: { user: 'u' } }],
      { merge: true },
      { list: [1, 2], db: { user: 'u', host: 'h' }, port: 2 },
    ],
    ['pillar.get', ['app', { list: [0, 1] }, true, true], {}, { list: [0, 1, 2], port: 2, db: { host: 'h' } }],
    ['pillar.get', ['app:list', [2, 5]], { merge: true }, [2, 5, 1]],
    ['pillar.get', ['role', { a: 1 }], { merge: true }, 'Prod-web'],
    ['pillar.item', ['app:port', 'missing'], {}, { 'app:port': 2, missing: '' }],
    ['pillar.raw', ['missing'], {}, {}],
    ['pillar.keys', ['app'], {}, ['port', 'list', 'db']],
    ['pillar.filter_by', [{ 'Prod*': 1 }, 'role'], {}, 1],
    ['config.get', ['both'], {}, { from: 'opts' }],
    ['config.get', ['both'], { omit_opts: true }, { from: 'grains', g: 1 }],
    ['config.get', ['both'], { merge: 'recurse' }, { from: 'opts', p: 1, g: 1 }],
    ['config.get', ['both'], { merge: 'overwrite' }, { from: 'opts' }],
    ['config.get', ['both|p'], { delimiter: '|' }, 1],
    ['config.get', ['only'], {}, 'master'],
    ['config.get', ['nil', 'x'], {}, null],
    ['config.get', ['pillar:app:port'], {}, 2],
    ['config.get', ['missing', null], {}, null],
    ['config.option', ['test.foo'], {}, 'unconfigured'],
    ['config.option', ['both'], { omit_opts: true, omit_grains: true }, { from: 'pillar', p: 1 }],
    ['config.option', ['x.*'], { wildcard: true }, { 'x.b': 2, 'x.a': 1 }],
    ['config.merge', ['joined'], {}, [1, 3, 2]],
    ['config.merge', ['both'], {}, { from: 'opts', p: 1 }],
    ['config.dot_vals', ['x'], {}, { 'x.b': 2, 'x.a': 1 }],
    ['config.manage_mode', ['644'], {}, '0644'],
    ['config.valid_fileproto', ['salt://a'], {}, true],
    ['slsutil.update', [{ a: { x: 1 } }, { a: { y: 2 } }], { recursive_update: false }, { a: { y: 2 } }],
    ['slsutil.merge', [{ l: [1, 2] }, { l: [2, 3, 3] }], { merge_lists: true }, { l: [1, 2, 3, 3] }],
    ['slsutil.merge', [{ a: 1, b: 2 }, { a: 3, c: 4 }, 'list'], {}, { a: [1, 3], b: 2 }],
    ['slsutil.merge', [{ a: { x: 1 } }, { a: { y: 2 } }, 'aggregate'], {}, { a: { y: 2 } }],
    ['slsutil.merge', [{ l: [1] }, { l: [2] }, 'overwrite'], { merge_lists: true }, { l: [2] }],
    ['slsutil.merge', [{ a: { x: 1 } }, { a: { y: 2 } }, 'unheard-of'], {}, { a: { x: 1, y: 2 } }],
    ['slsutil.merge_all', [[{ a: 1 }, { b: 2 }, { a: 3 }]], {}, { a: 3, b: 2 }],
    ['slsutil.serialize', ['yaml', { b: [1], a: { c: 'é' } }], {}, 'a: {c: "\\xE9"}\nb: [1]'],
    [
      'slsutil.serialize',
      ['yaml', { b: [1], a: 'é' }],
      { default_flow_style: false, allow_unicode: true },
      'a: é\nb:\n- 1',
    ],
    ['slsutil.serialize', ['yaml', 'text'], {}, 'text'],
    [
      'slsutil.serialize',
      ['json', { b: [1], a: 'é' }],
      { indent: 1, sort_keys: true },
      '{\n "a": "é",\n "b": [\n  1\n ]\n}',
    ],
    ['slsutil.serialize', ['python', { b: null, a: true }], {}, "{'a': True, 'b': None}"],
    [
      'slsutil.serialize',
      ['configparser', { s: { Key: 'a\nb', n: 1 }, DEFAULT: { d: true } }],
      {},
      '[DEFAULT]\nd = True\n\n[s]\nkey = a\n\tb\nn = 1\n\n',
    ],
    ['slsutil.serialize', ['keyvalue', { a: 'x y', b: 'z' }], { quoting: true }, "a='x y'\nb=z"],
    ['slsutil.deserialize', ['yaml', 'a: [1, yes]'], {}, { a: [1, true] }],
    [
      'slsutil.deserialize',
      ['configparser', '[DEFAULT]\nd=1\n[s]\n; note\nKey : a\n  b\n'],
      {},
      { s: { d: '1', key: 'a\nb' } },
    ],
    ['slsutil.deserialize', ['keyvalue', 'a="x=y"\n'], { quoting: false }, { a: 'x=y' }],
    [
      'slsutil.banner',
      [21],
      { title: 'An even', text: 'well-known words go here' },
      '#####################\n#                   #\n#      An even      #\n#                   #\n# well-known words  #\n# go here           #\n#####################',
    ],
    [
      'slsutil.banner',
      [20, ' *', '=', '/*', ' */', 'odd', 'x', true],
      {},
      '/*\n *=================*\n *                 *\n *       odd       *\n *                 *\n * x               *\n *=================*\n */\n',
    ],
    ['slsutil.boolstr', [[], 'yes', 'no'], {}, 'no'],
    ['slsutil.dir_exists', ['app/web'], {}, true],
    ['slsutil.file_exists', ['app/web'], {}, false],
    ['slsutil.findup', ['app/web', ['map.jinja', 'defaults.yaml']], {}, 'app/defaults.yaml'],
    ['defaults.get', ['app:users:root'], {}, 0],
    ['defaults.get', ['none:a', 5], {}, 5],
    ['defaults.merge', [null, { a: 1 }], { in_place: false }, { a: 1 }],
    [
      'defaults.update',
      [
        { h: { l: [2] }, i: null },
        { l: [1], on: true },
      ],
      {},
      { h: { l: [1, 2], on: true }, i: { l: [1], on: true } },
    ],
    ['cp.list_states', [], {}, ['app', 'app.web.site']],
    ['cp.list_master', [], { prefix: 'app/web' }, ['app/web/site.sls']],
    ['match.compound', ['N@either and db*'], {}, true],
    ['match.compound', ['not N@nested'], {}, false],
    ['match.compound', ['N@ids and N@pattern and N@seoul'], {}, true],
    ['match.compound', ['G@os or web*'], {}, true],
    ['match.compound', ['E@( or web*'], {}, false],
    ['match.compound', ['db1', 'db1'], {}, true],
    ['match.grain', ['*:Ubuntu'], {}, true],
    ['match.grain', ['*:rack'], {}, true],
    ['match.grain', ['disks:1:name:sdb'], {}, true],
    ['match.grain', ['nothing:none'], {}, true],
    ['match.grain_pcre', ['os:\\S+'], {}, false],
    ['match.pillar', ['app:*:host'], {}, true],
    ['match.pillar', ['app:*:h'], {}, false],
    ['match.list', ['a,web1'], {}, true],
    ['match.filter_by', [{ 'db*': {}, 'web*': { l: [1] } }], { merge: { l: [2] }, merge_lists: true }, { l: [1, 2] }],
    ['match.search_by', [{ a: ['db*'], b: ['web*', 'I@role:prod*'] }], {}, ['b', 'b']],
    ['match.ifelse', ['db*', 1, false, 2, 'G@os:ubuntu', 3, 4], {}, 3],
    ['hashutil.digest', ['é', 'sha256'], {}, '4a99557e4033c3539de2eb65472017cad5f9557f7a0625a09f1c3f6e2ba69c4c'],
    [
      'hashutil.base64_encodestring',
      ['0123456789012345678901234567890123456789012345678901234567890'],
      {},
      'MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIzNDU2\nNzg5MA==\n',
    ],
    ['hashutil.base64_b64decode', ['w6k='], {}, 'é'],
    ['hashutil.hmac_compute', ['a', 'b'], {}, 'cb448b440c42ac8ad084fc8a8795c98f5b7802359c305eabd57ecdb20e248896'],
    ['hashutil.hmac_signature', ['a', 'b', 'wrong'], {}, false],
    ['hashutil.github_signature', ['a', 'b', 'sha1=8abe0fd691e3da3035f7b7ac91be45d99e942b9e'], {}, true],
    ['random.hash', ['a', 'sha3_224'], {}, '9e86ff69557ca95f405f081269685b38e3a819b309ee942f482b6a8b'],
    ['random.str_encode', ['é'], {}, 'w6k='],
    ['random.seed', [1000], {}, 840],
    ['random.seed', [60, 'other'], {}, 48],
    ['random.rand_int', [5, 5000, 42], {}, 917],
    ['random.sample', [['a', 'b', 'c', 'd'], 2, 'seed'], {}, ['b', 'a']],
    ['random.shuffle', [[1, 2, 3, 4, 5], 'seed'], {}, [2, 5, 1, 3, 4]],
    ['random.get_str', [3, 'x'], {}, 'xxx'],
    ['file.join', ['a', '/b', 'c/'], {}, '/b/c/'],
    ['file.dirname', ['/a/b/'], {}, '/a/b'],
    ['file.basename', ['/a/b/'], {}, ''],
    ['file.normpath', ['a//b/../../../c'], {}, '../c'],
    ['test.arg_repr', [1, 'a'], { k: [null] }, { args: "(1, 'a')", kwargs: "{'k': [None]}" }],
    [
      'test.arg_type',
      [1, 'a'],
      { k: 1.5 },
      { args: ["<class 'int'>", "<class 'str'>"], kwargs: { k: "<class 'float'>" } },
    ],
    ['test.cross_test', ['test.echo', ['x']], {}, 'x'],
    ['test.conf_test', [], {}, 'unconfigured'],
    ['sys.list_functions', ['log.e*'], {}, ['log.error', 'log.exception']],
    ['sys.list_modules', ['log', 'matc*'], {}, ['log', 'match']],
    [
      'sys.argspec',
      ['grains.filter_by'],
      {},
      {
        'grains.filter_by': {
          args: ['lookup_dict', 'grain', 'merge', 'default', 'base'],
          defaults: ['os_family', null, 'default', null],
          varargs: null,
          kwargs: null,
        },
      },
    ],
  ])('%s %j %j', async (name, args, kwargs, expected) => {
    expect(await setUp().call(name, args, kwargs)).toEqual(expected);
  });

  test.each<[string, unknown[], object, string]>([
    ['grains.filter_by', [{ Debian: 1 }], { merge: 'text' }, 'invalid-argument'],
    ['pillar.keys', ['role'], {}, 'invalid-argument'],
    ['slsutil.merge', [{ a: 1 }, null], {}, 'type-error'],
    ['slsutil.serialize', ['yml', {}], {}, 'unknown-serializer'],
    ['slsutil.deserialize', ['json', '{"a": '], {}, 'json-syntax'],
    ['slsutil.findup', ['app/web', 'missing'], {}, 'not-found'],
    ['defaults.merge', [null, { a: 1 }], {}, 'invalid-argument'],
    ['hashutil.base64_b64decode', ['w6k'], {}, 'invalid-argument'],
    ['test.exception', ['boom'], {}, 'test-exception'],
  ])('%s %j fails', async (name, args, kwargs, code) => {
    const error = await setUp()
      .call(name, args, kwargs)
      .catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(SaltError);
    expect(error).toMatchObject({ code });
  });
});

test('test.arg shows how the job was published, but not to a template', async () => {
  const job = newJob('1', dict({ __pub_fun: 'test.arg' }));
  expect(await setUp({ job }).call('test.arg', [1], { k: 2 })).toEqual({
    args: [1],
    kwargs: { k: 2, __pub_fun: 'test.arg' },
  });
  expect(await setUp({ job, caller: 'template' }).call('test.kwarg')).toEqual({});
});

test('pillar.items compiles afresh, while pillar.get reads what is held', async () => {
  const compilePillar = async (request?: { pillarenv?: string; override?: Dict }) =>
    dict({ role: request?.pillarenv ?? 'fresh', given: request?.override });
  const { call } = setUp({ minion: { compilePillar } as Context['minion'] });
  expect(await call('pillar.items', [], { pillar: { a: 1 } })).toEqual({ role: 'fresh', given: { a: 1 } });
  expect(await call('pillar.get', ['role'])).toBe('Prod-web');
  expect(await call('pillar.get', ['role'], { pillarenv: 'dev' })).toBe('dev');
});

test('pillar_raise_on_missing spares a call that has a default', async () => {
  const { call } = setUp({ opts: dict({ pillar_raise_on_missing: true }) });
  await expect(call('pillar.get', ['missing'])).rejects.toThrow('"missing"');
  expect(await call('pillar.get', ['missing', ''])).toBe('');
});

test('defaults.merge and slsutil.update change their first argument, and slsutil.merge does not', async () => {
  const { context } = setUp();
  const base = dict({ a: { x: 1 } });
  await callFunction(context, 'slsutil.merge', [base, dict({ a: { lost: 0 } })]);
  await callFunction(context, 'defaults.merge', [base, dict({ a: { y: 2 } })]);
  await callFunction(context, 'slsutil.update', [base, dict({ a: { z: 3 } })]);
  expect(toPlain(base)).toEqual({ a: { x: 1, y: 2, z: 3 } });
});

test('a malformed target matches nothing, and the log says where it is wrong', async () => {
  const { call, logged } = setUp();
  expect(await call('match.compound', ['web* and'])).toBe(false);
  expect(logged).toEqual([expect.stringMatching(/^error: .*position 8/)]);
});

test('TOML is written in the layout that Salt gives it, and read back', async () => {
  const { call } = setUp();
  const data = { t: { u: { deep: 1.5 }, 'a b': true }, n: [1, 2], rows: [{ s: 'x"' }] };
  const text = await call('slsutil.serialize', ['toml', data]);
  expect(text).toBe('n = [ 1, 2,]\n[[rows]]\ns = "x\\""\n\n[t]\n"a b" = true\n\n[t.u]\ndeep = 1.5\n');
  expect(await call('slsutil.deserialize', ['toml', text])).toEqual(data);
});

test('a misspelt option of a serializer is refused with a suggestion', async () => {
  await expect(setUp().call('slsutil.serialize', ['json', {}], { indnt: 2 })).rejects.toMatchObject({
    diagnostics: [{ help: 'did you mean "indent"?' }],
  });
});

test('sys.doc describes each argument', async () => {
  expect(await setUp().call('sys.doc', ['test.retcode'])).toEqual({
    'test.retcode': expect.stringContaining('code (a whole number; default 42)'),
  });
});
