import { createHash } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import { expect, test } from 'vitest';
import { masterless } from './support/sandbox.js';
import { serve } from './support/serve.js';
import { expectScenarios, type Scenario } from './support/states.js';

const diff = (hunk: string) => ({ diff: `--- \n+++ \n${hunk}` });
const NEW = { diff: 'New file' };
const OLD = 'echo old > f';
const FILES = {
  'salt/new': 'new\n',
  'salt/t.j2': '\ufeff{{ a }} {{ b }} {{ extra }} {{ source }}\n',
  'salt/bad.j2': 'one\n{{ nothing }}',
  'salt/tree/a': '{{ 1 + 1 }}',
  'salt/tree/d/b.bak': '',
  'salt/fix': '--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+new\n',
  'pillar/top.sls': "base: {'*': [p]}",
  'pillar/p.sls': 'tls: {key: secret, none: ~}',
};

type Row = [why: string, setup: string, args: object, changes?: Scenario['changes'], after?: Scenario['after']];
const rows = (fun: string, ...all: Row[]) =>
  all.map(([why, setup, args, changes, after]): Scenario => ({
    why: `${fun} ${why}`,
    setup,
    state: [`file.${fun}`, args],
    changes,
    after,
  }));

test('whole files', () =>
  expectScenarios(
    [
      ...rows(
        'managed',
        ['lines', '', { contents: ['a', 2], mode: 640 }, { ...NEW, mode: '0640' }, { f: 'a\n2\n' }],
        ['nothing', '', {}, { new: 'file @/f created' }, { f: '' }],
        [
          'drift',
          `${OLD}; chmod 666 f`,
          { source: ['salt://no', 'salt://new'], mode: '0600' },
          { ...diff('@@ -1 +1 @@\n-old\n+new\n'), mode: '0600' },
        ],
        ['binary', "printf '\\0' > f", { contents: 'x' }, { diff: 'Replace binary file with text file' }],
        [
          'secret',
          OLD,
          { contents_pillar: 'tls:key', show_changes: false },
          { diff: '<show_changes=False>' },
          { f: 'secret\n' },
        ],
        ['grown', "printf 'a\\nb' > f", { contents: 'a' }, undefined, { f: 'a\n' }],
        ['to be emptied', OLD, { contents: '' }, undefined, { f: '' }],
        ['None in pillar', OLD, { contents_pillar: 'tls:none' }, {}, { f: 'old\n' }],
        ['no replace', OLD, { source: 'salt://no', replace: false }, {}, { f: 'old\n' }],
        [
          'template',
          '',
          { source: 'salt://t.j2', template: 'jinja', defaults: { a: 0, b: 2 }, context: { a: 1 }, extra: 3 },
          undefined,
          { f: '\xef\xbb\xbf1 2 3 salt://t.j2\n' },
        ],
        ['encoding', '', { contents: 'é', encoding: 'latin-1' }, NEW, { f: '\xe9\n' }],
        ['through a link', 'echo old > t; ln -s t f', { contents: 'new' }, undefined, { f: '-> t', t: 'new\n' }],
        [
          'odd name',
          '',
          { name: '@/-a b;$(x)', contents: 'ok', check_cmd: 'grep -q ok' },
          NEW,
          { '-a b;$(x)': 'ok\n' },
        ],
        ['rejected', OLD, { contents: 'typo', check_cmd: 'grep -q ok' }, 'check_cmd rejected', { f: 'old\n' }],
        ['bad template', OLD, { source: 'salt://bad.j2', template: 'jinja' }, 'bad.j2:2', { f: 'old\n' }],
        ['bad encoding', OLD, { contents: 'é', encoding: 'ascii' }, 'ascii lacks', { f: 'old\n' }],
        ['bad mode', OLD, { contents: 'x', mode: 999 }, 'octal mode', { f: 'old\n' }],
        ['bad user', OLD, { contents: 'x', user: 'no-such-user' }, 'no user "no-such-user"', { f: 'old\n' }],
        ['no parent', '', { name: '@/d/f', contents: 'x' }, 'makedirs', { d: null }],
      ),
      ...rows(
        'serialize',
        [
          'merges',
          `echo '{"b": 1}' > f`,
          { dataset: { a: [2] }, serializer: 'json', merge_if_exists: true },
          { diff: { a: { new: [2], old: '<_null_>' } } },
          { f: '{\n  "a": [\n    2\n  ],\n  "b": 1\n}\n' },
        ],
        [
          'keeps what it cannot read',
          "echo '{' > f",
          { dataset: { a: 1 }, serializer: 'json', merge_if_exists: true },
          '@/f',
          { f: '{\n' },
        ],
      ),
      ...rows('decode', [
        'writes',
        '',
        { encoded_data: 'aGk=' },
        { old: null, new: '49f68a5c8493ec2c0bf489821c21fc3b' },
        { f: 'hi' },
      ]),
      ...rows(
        'recurse',
        [
          'cleans',
          'mkdir -p f/x; touch f/x/y f/k.bak',
          { source: 'salt://tree', template: 'jinja', clean: true, exclude_pat: '*.bak', file_mode: 600 },
          { '@/f/a': NEW, removed: ['@/f/x'] },
          { 'f/a': '2', 'f/d': null, 'f/k.bak': '' },
        ],
        [
          'needs its source',
          'mkdir f; touch f/x',
          { source: 'salt://tre', clean: true },
          'no directory',
          { 'f/x': '' },
        ],
      ),
    ],
    FILES,
  ));

test('paths', () =>
  expectScenarios([
    ...rows(
      'directory',
      ['new', '', { name: '@/a/b/', makedirs: true }, { '@/a/b': { directory: 'new' } }],
      [
        'modes',
        'mkdir -m 700 f; touch f/a; ln -s a f/l',
        { mode: 700, file_mode: 400, recurse: ['mode'] },
        { '@/f/a': { mode: '0400' }, mode: '0400' },
      ],
      [
        'spares what is excluded',
        'mkdir -p f/d t; touch f/d/a f/d/b.keep t/x; ln -s ../t f/l',
        { clean: true, exclude_pat: '*.keep' },
        undefined,
        { 'f/d/a': null, 'f/d/b.keep': '', 'f/l': null, 't/x': '' },
      ],
      ['a file in the way', OLD, {}, 'not a directory', { f: 'old\n' }],
      ['moves it aside', OLD, { backupname: 'b' }, undefined, { f: '/', b: 'old\n' }],
    ),
    ...rows(
      'symlink',
      ['repoints', 'ln -s a f', { target: '-b' }, { new: '@/f' }, { f: '-> -b' }],
      ['spares a file', OLD, { target: 't' }, 'not a link', { f: 'old\n' }],
      ['spares a directory', 'mkdir f', { target: 't', force: true }, 'is a directory', { f: '/' }],
    ),
    ...rows('hardlink', ['links', 'echo x > t', { target: '@/t' }, { new: '@/f' }, { f: 'x\n' }]),
    ...rows('absent', [
      'a link, though named with a slash',
      'mkdir t; touch t/a; ln -s t f',
      { name: '@/f/' },
      { removed: '@/f/' },
      { f: null, 't/a': '' },
    ]),
    ...rows(
      'copy',
      ['a tree', 'mkdir s; echo x > s/a; ln -s a s/l', { source: '@/s' }, undefined, { 'f/a': 'x\n', 'f/l': '-> a' }],
      ['over its own source', 'mkdir f; echo x > f/a', { source: '@/f/a', force: true }, 'overlap', { 'f/a': 'x\n' }],
    ),
    ...rows('rename', ['moves', 'echo x > s', { source: '@/s' }, { '@/f': '@/s' }, { f: 'x\n', s: null }]),
    ...rows('tidied', [
      'old files only',
      'mkdir f; touch f/new; touch -d 2001-01-01 f/old',
      { age: 5 },
      { removed: ['@/f/old'] },
      { 'f/new': '' },
    ]),
    ...rows('pruned', [
      'empty folders',
      'mkdir -p f/a/b f/c; touch f/c/x',
      { recurse: true, ignore_errors: true },
      { deleted: ['@/f/a', '@/f/a/b'] },
    ]),
  ]));

test('edits', () => {
  // A byte-order mark, CRLF, a byte that is not UTF-8, and no final newline.
  const odd = "printf '\\357\\273\\277a=1\\r\\ncaf\\351 au lait=oui' > f";
  const oddly = (start: string, end = '') => ({ f: `\xef\xbb\xbf${start}\r\ncaf\xe9 au lait=oui${end}` });
  return expectScenarios(
    [
      ...rows(
        'replace',
        [
          'groups',
          OLD,
          { pattern: '^o(?P<rest>.*)', repl: '\\g<rest>!' },
          diff('@@ -1 +1 @@\n-old\n+ld!\n'),
          { 'f.bak': 'old\n' },
        ],
        ['odd bytes', odd, { pattern: '^a=1', repl: 'a=2' }, undefined, oddly('a=2')],
        [
          'adds',
          odd,
          { pattern: '^z=.*', repl: 'z=1', append_if_not_found: true, count: 1, flags: 0 },
          undefined,
          oddly('a=1', '\r\nz=1\r\n'),
        ],
        ['binary', "printf 'a\\0' > f", { pattern: 'a', repl: 'b' }, 'binary', { f: 'a\0' }],
        ['bad pattern', OLD, { pattern: '(', repl: '' }, '(', { f: 'old\n' }],
      ),
      ...rows(
        'line',
        [
          'ensures',
          "printf ' a\\nb\\n' > f",
          { mode: 'ensure', content: 'x', after: 'a' },
          undefined,
          { f: ' a\n x\nb\n' },
        ],
        ['odd bytes', odd, { mode: 'replace', content: 'a=2', match: '^a=1$' }, undefined, oddly('a=2')],
        ['ambiguous', "printf 'a\\na\\n' > f", { mode: 'insert', content: 'x', before: 'a' }, 'matches 2 lines'],
      ),
      ...rows(
        'blockreplace',
        [
          'odd bytes',
          odd,
          { marker_start: 'S', marker_end: 'E', content: 'x', prepend_if_not_found: true },
          undefined,
          oddly('S\r\nx\r\nE\r\na=1'),
        ],
        [
          'unclosed',
          "printf 'S\\nkeep\\nS\\nE\\n' > f",
          { marker_start: 'S', marker_end: 'E' },
          'line 1',
          { f: 'S\nkeep\nS\nE\n' },
        ],
      ),
      ...rows('keyvalue', [
        'odd bytes',
        odd,
        { key_values: { a: 2, z: 'x' }, append_if_not_found: true },
        undefined,
        oddly('a=2', '\r\nz=x\r\n'),
      ]),
      ...rows('comment', ['odd bytes', odd, { regex: '^a=1$' }, undefined, oddly('#a=1')]),
      ...rows('uncomment', ['no such line', OLD, { regex: 'x' }, 'no line']),
      ...rows(
        'append',
        ['odd bytes', odd, { text: ['a=1', 'z (*)'] }, undefined, oddly('a=1', '\r\nz (*)\r\n')],
        ['new', '', { name: '@/d/f', text: 'x', makedirs: true }, undefined, { 'd/f': 'x\n' }],
      ),
      ...rows('prepend', ['odd bytes', odd, { source: 'salt://new' }, undefined, oddly('new\r\na=1')]),
      ...rows(
        'patch',
        ['applies', OLD, { source: 'salt://fix' }, undefined, { f: 'new\n' }],
        ['misfit', 'echo z > f', { source: 'salt://fix' }, 'does not fit', { f: 'z\n', 'f.rej': null }],
      ),
      {
        why: 'ini keeps comments and repeated keys',
        setup: "printf '; c\\r\\n[s]\\r\\nx=1\\r\\nx=2\\r\\na=1\\r\\n' > f",
        state: ['ini.options_present', { sections: { s: { a: 2 } } }],
        changes: { s: { a: { before: '1', after: '2' } } },
        after: { f: '; c\r\n\r\n[s]\r\nx = 1\r\nx = 2\r\na = 2\r\n' },
      },
    ],
    FILES,
  );
});

test('web sources', async () => {
  const sum = createHash('sha256').update('new\n').digest('hex');
  const asked: string[] = [];
  const server = http.createServer(({ url = '', headers }, response) => {
    const status = url === '/missing' ? 404 : headers['if-none-match'] === 'v1' ? 304 : 200;
    asked.push(`${url} ${status}`);
    response
      .writeHead(status, { etag: 'v1' })
      .end(url === '/sums' ? `${'0'.repeat(64)}  other\n${sum}  listed\n` : 'new\n');
  });
  const web = `http://127.0.0.1:${await serve(server)}`;
  const fetched = { f: 'new\n' };
  await expectScenarios(
    rows(
      'managed',
      ['by checksum', OLD, { source: `${web}/once`, source_hash: `sha256=${sum}` }, undefined, fetched],
      ['already there', 'echo new > f', { source: `${web}/never`, source_hash: sum }, {}],
      ['by listing', '', { source: `${web}/listed`, source_hash: `${web}/sums` }, undefined, fetched],
      ['by ETag', '', { source: `${web}/tagged`, use_etag: true }, undefined, fetched],
      ['falls back', '', { source: [`${web}/missing`, `${web}/second`], skip_verify: true }, undefined, fetched],
      ['wrong checksum', OLD, { source: `${web}/wrong`, source_hash: '0'.repeat(64) }, sum, { f: 'old\n' }],
      ['no checksum', OLD, { source: `${web}/never` }, 'skip_verify', { f: 'old\n' }],
    ),
  );
  expect(asked.filter((line) => /once|never|tagged/.test(line))).toEqual([
    '/once 200',
    '/tagged 200',
    '/tagged 304',
    '/tagged 304',
  ]);
});

test('clean spares what required states manage, and accumulators reach a template', async () => {
  const box = masterless({
    'out/stray': '',
    'out/tree/stray': '',
    'salt/tree/a': '',
    'salt/s.sls': `
line: {file.accumulated: [{filename: @ROOT@/out/mine}, {text: [x, y]}, {require_in: [{file: mine}]}]}
mine: {file.managed: [{name: @ROOT@/out/mine}, {contents: '{% raw %}{{ accumulator.line | join }}{% endraw %}'}, {template: jinja}]}
tree: {file.recurse: [{name: @ROOT@/out/tree}, {source: 'salt://tree'}, {require_in: [{file: out}]}]}
out: {file.directory: [{name: @ROOT@/out}, {clean: true}, {require: [mine]}]}`,
  });
  await box.call('state.apply', 's');
  expect([fs.readdirSync(box.path('out'), { recursive: true }), box.read('out/mine')]).toEqual([
    ['mine', 'tree', 'tree/a'],
    'xy\n',
  ]);
});

test('a backup can be listed and restored', async () => {
  const box = masterless({ 'out/f': 'old' });
  const path = box.path('out/f');
  await box.call('state.single', 'file.managed', path, 'contents=newer', 'backup=minion');
  await box.call('file.restore_backup', path, '0');
  expect([box.read('out/f'), await box.call('file.list_backups', path)]).toMatchObject([
    'old',
    { 0: { Size: 6 }, 1: { Size: 3 } },
  ]);
});

test('functions, as a template calls them', async () => {
  const calls = {
    "file.write(d ~ '/f', 'a', 'b')": expect.stringContaining('2 lines'),
    "file.replace(d ~ '/f', 'a', 'c', backup=False)": diff('@@ -1,2 +1,2 @@\n-a\n+c\n b\n').diff,
    "file.sed(d ~ '/f', 'b', 'x/y', backup='').retcode": 0,
    "file.read(d ~ '/f')": 'c\nx/y\n',
    "file.get_hash(d ~ '/f', 'blake2b')[:16]": 'bd8fea87f9b3688f',
    "file.set_mode(d ~ '/f', 600)": '0600',
    "file.stats(d ~ '/f')": expect.objectContaining({ type: 'file', size: 6, mode: '0600' }),
    "file.grep(d ~ '/f', '-x').retcode": 1,
    "file.mkdir(d ~ '/a/b')": true,
    "file.copy(d ~ '/f', d ~ '/a/b/g')": true,
    "file.find(d, type='f', grep='^c', print='name')": ['g', 'f'],
    "archive.zip(d ~ '/z.zip', 'a', cwd=d)": ['a/', 'a/b/', 'a/b/g'],
    "archive.unzip(d ~ '/z.zip', d ~ '/u', trim_output=1)": ['a/', 'List trimmed after 1 files.'],
    "file.get_diff(d ~ '/f', d ~ '/u/a/b/g')": '',
    "ini.set_option(d ~ '/i', {'s': {'k': 1}})": { s: { before: null, after: { k: '1' } } },
    "ini.get_ini(d ~ '/i')": { s: { k: '1' } },
    'file.get_mode(salt.temp.file(parent=d))': '0600',
    "file.remove(d ~ '/a')": true,
    "file.directory_exists(d ~ '/a')": false,
  };
  const box = masterless({
    'salt/t': `{% set d = '@ROOT@/out' %}{{ [${Object.keys(calls)
      .map((call) => `salt.${call}`)
      .join(', ')}] | tojson }}`,
  });
  expect(JSON.parse(await box.call('slsutil.renderer', 'salt://t', 'default_renderer=jinja'))).toEqual(
    Object.values(calls),
  );
});
