import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Files, site } from '../../fileserver/test/site.js';
import { lint } from '../src/index.js';
import { RULES } from '../src/lint/rules.js';

/** Files named `pillar:...` are the pillar tree. Each diagnostic is `code file:line`, with `!` before an error. */
async function check(files: Files) {
  const { root } = site(files);
  const pillarRoots = existsSync(`${root}/pillar`) ? [`${root}/pillar`] : undefined;
  const found = await lint({ fileRoots: [`${root}/base`], pillarRoots });
  const brief = found.map(({ severity, code, file, line }) => {
    const name = path.relative(root, file).replace(/^base\//, '');
    return `${severity === 'error' ? '!' : ''}${code} ${name}:${line}`;
  });
  return { brief, found, root };
}

const top = (...names: string[]) => `base:\n  '*':\n${names.map((name) => `    - ${name}\n`).join('')}`;
const state = (name: string, ...args: string[]) => `s:\n  ${name}:\n${args.map((one) => `    - ${one}\n`).join('')}`;
const managed = (...args: string[]) => state('file.managed', 'name: /f', ...args);
const templated = (...args: string[]) => managed('source: salt://t', 'template: jinja', ...args);
const nop = (id: string, requisite = '') => `${id}:\n  test.nop: [${requisite}]\n`;

type Row = [why: string, files: Files, expected: string[]];
const table = (rows: Row[]) =>
  test.each(rows)('%s', async (_why, files, expected) => expect((await check(files)).brief).toEqual(expected));

describe('errors', () => {
  table([
    ['Jinja syntax', { 'a.sls': '\n{% if %}\n' }, ['!template-syntax a.sls:2']],
    ['a filter', { 'a.sls': '{{ 1 | jsno }}' }, ['!unknown-filter a.sls:1']],
    ['a variable', { 'a.sls': '\n{{ nope }}' }, ['!undefined a.sls:2']],
    ['a pillar key', { 'a.sls': "{{ pillar['nope'] }}" }, ['!undefined a.sls:1']],
    ['an import', { 'a.sls': '{% import "m.jinja" as m %}' }, ['!template-not-found a.sls:1']],
    ['an include', { 'a.sls': 'include:\n  - b\n' }, ['!missing-sls a.sls:2']],
    ['a source', { 'a.sls': managed('source: salt://t') }, ['!missing-source a.sls:4']],
    ['every source', { 'a.sls': managed('source: [salt://t, salt://u]') }, ['!missing-source a.sls:4']],
    ['a folder', { 'a.sls': state('file.recurse', 'source: salt://d') }, ['!missing-source a.sls:3']],
    ['contents_pillar', { 'a.sls': managed('contents_pillar: a:b') }, ['!missing-pillar a.sls:4']],
    ['a template', { 'a.sls': templated('context: {a: 1}'), t: '{{ a }}\n{{ b }}' }, ['!undefined t:2']],
    ['inline contents', { 'a.sls': managed('template: jinja', 'contents: "{{ "{{ x }}" }}"') }, ['!undefined a.sls:5']],
    [
      'a template in a folder',
      {
        'a.sls': state('file.recurse', 'source: salt://d', 'template: jinja', 'exclude_pat: "*.txt"'),
        'd/x': '{{ x }}',
        'd/y.txt': '{{ y }}',
      },
      ['!undefined d/x:1'],
    ],
    ['an engine', { 'a.sls': managed('source: salt://t', 'template: jinja2'), t: '' }, ['!unknown-renderer a.sls:5']],
    ['a requisite', { 'a.sls': nop('a', 'require: [b]') }, ['!missing-requisite a.sls:2']],
    ['an extend', { 'a.sls': 'extend:\n  b: {test: []}\n' }, ['!missing-extend-target a.sls:2']],
    [
      'each link of a cycle',
      { 'a.sls': nop('a', 'require: [b]') + nop('b', 'watch: [a]') + nop('c', 'require: [a]') },
      ['!requisite-cycle a.sls:2', '!requisite-cycle a.sls:4'],
    ],
    [
      'both of two IDs',
      { 'top.sls': top('a', 'b'), 'a.sls': nop('x'), 'b.sls': `\n${nop('x')}` },
      ['!duplicate-id a.sls:1', '!duplicate-id b.sls:2'],
    ],
    [
      'a top file, whoever it matches',
      { 'top.sls': "base:\n  'a and':\n    - a\n  'db*':\n    - b\n", 'a.sls': '' },
      ['!bad-target top.sls:2', '!missing-sls top.sls:5'],
    ],
    [
      'several faults of one run',
      { 'top.sls': top('a', 'b'), 'a.sls': '{{ nope }}', 'b.sls': managed('source: salt://t', 'require: [a]') },
      ['!undefined a.sls:1', '!missing-source b.sls:4'],
    ],
    [
      'a branch of one system',
      { 'a.sls': "{% if grains.os_family == 'RedHat' %}\n{{ nope }}{% endif %}" },
      ['!undefined a.sls:2'],
    ],
    [
      'the SLS of a target that no built-in minion matches',
      { 'top.sls': "base:\n  'E@web\\d+ and G@role:a':\n    - a\n", 'a.sls': '{{ grains.role }}: {{ pillar.x }}' },
      ['!undefined a.sls:1'],
    ],
    [
      'a pillar file',
      { 'a.sls': '', 'pillar:top.sls': top('p'), 'pillar:p.sls': 'a: [' },
      ['!yaml-syntax pillar/p.sls:1'],
    ],
    [
      'a fault beside a host call',
      { 'a.sls': "{% set v = salt['cmd.run']('x') %}\n{{ nope }}" },
      ['host-call a.sls:1', '!undefined a.sls:2'],
    ],
  ]);
});

describe('the line of a slip', () => {
  table([
    ['a first item out of line', { 'a.sls': 'a:\n  x.y:\n   - b: 1\n    - c: 2\n' }, ['!yaml-syntax a.sls:3']],
    ['a lost dash', { 'a.sls': 'a:\n  x.y:\n    b: 1\n    - c: 2\n' }, ['!yaml-syntax a.sls:3']],
    ['an open quote', { 'a.sls': state('x.y', 'b: "1', 'c: 2', 'd: "3"') }, ['!yaml-syntax a.sls:3']],
    ['an open string', { 'a.sls': "{% set a = 'x %}\n\nb: 'c'\n" }, ['!template-syntax a.sls:1']],
    ['an open tag', { 'a.sls': 'a: {{ 1\nb: 2\n# c\n' }, ['!template-syntax a.sls:1']],
    ['a lost comma', { 'a.sls': "{% set a = {\n'b': 1\n'c': 2} %}" }, ['!template-syntax a.sls:2']],
    ['half an opening', { 'a.sls': '{ if a %}\n\n{% endif %}' }, ['!template-syntax a.sls:1', 'broken-tag a.sls:1']],
  ]);
});

describe('warnings', () => {
  table([
    ['a state', { 'a.sls': 'a:\n  pkg.instaled\n' }, ['unknown-function a.sls:2']],
    ['a function', { 'a.sls': "{{ salt['pillar.gte']('a') }}" }, ['unknown-function a.sls:1']],
    ['an argument', { 'a.sls': managed('makedir: true') }, ['unknown-argument a.sls:4']],
    ['a required one', { 'a.sls': state('file.symlink', 'name: /a') }, ['missing-argument a.sls:1']],
    ['one path', { 'a.sls': `${managed()}/f/:\n  file.absent\n` }, ['duplicate-path a.sls:4']],
    ['nothing reaches it', { 'top.sls': top('a'), 'a.sls': '', 'b.sls': nop('b') }, ['unreachable-sls b.sls:1']],
    [
      'pillar on grains',
      { 'a.sls': '', 'pillar:top.sls': "base:\n  'role:db':\n    - match: grain\n    - p\n", 'pillar:p.sls': '' },
      ['pillar-on-grains pillar/top.sls:2'],
    ],
    [
      'retyped values',
      {
        'a.sls': '',
        'pillar:top.sls': top('p'),
        'pillar:p.sls': 'a: 1.10\nb: NO\nc: [22:22]\nd: |\n  e: 1.10\nf: "1.10"\nmode: 0644\ng: 1.5 # 1.10\n',
      },
      [1, 2, 3].map((line) => `retyped-value pillar/p.sls:${line}`),
    ],
    [
      'a value that a template unquotes',
      { 'a.sls': state('pkg.installed', "version: {{ '1.10' }}") },
      ['retyped-value a.sls:3'],
    ],
    ['a path in get()', { 'a.sls': "{% set a = pillar.get('a:b') %}" }, ['nested-key-lookup a.sls:1']],
    ['an empty context', { 'a.sls': managed('template: jinja', 'context:\n      a: 1') }, ['under-indented a.sls:5']],
    ['a dotted name', { 'a.b.sls': '' }, ['dotted-sls-name a.b.sls:1']],
    ['blanks', { 'a.sls': 'a: test.nop \r\n' }, ['trailing-whitespace a.sls:1']],
    ['Python', { 'a.sls': '#!py\ndef run(): pass\n' }, ['unchecked-file a.sls:1']],
    ['a grain of real machines', { 'a.sls': "{{ grains['datacenter'] }}" }, ['possible-fault a.sls:1']],
    ['a broken example', { 'a.sls': nop('a'), 'pillar.example': 'a: 1\na: 2\n' }, ['possible-fault pillar.example:2']],
    [
      'a file that the example makes up',
      { 'a.sls': managed("source: {{ pillar.get('s', 'salt://t') }}"), t: '', 'pillar.example': 's: salt://mine.conf' },
      ['possible-fault a.sls:4'],
    ],
    [
      'pillar that other minions get',
      { 'a.sls': '{{ pillar.p }}: test.nop', 'pillar:top.sls': 'base: {db1: [p]}', 'pillar:p.sls': 'p: x' },
      ['possible-fault a.sls:1'],
    ],
  ]);

  test('a suggestion is part of the message', async () => {
    const { found } = await check({ 'a.sls': 'a: boto_vpc.presnt' });
    expect(found[0]?.message).toBe('there is no state "boto_vpc.presnt" (did you mean "boto_vpc.present"?)');
  });
});

describe('no fault', () => {
  const sibling = { 'w/a.sls': nop('a', 'require: [b]'), 'w/b.sls': nop('b') };
  table(
    (
      [
        ['a sibling in the top file', { 'top.sls': top('w.a', 'w.b'), ...sibling }],
        ['a sibling in the init', { 'w/init.sls': 'include: [.a, .b]', ...sibling }],
        ['a part beside its init', { 'w/init.sls': 'include: [.b]', ...sibling }],
        ['pillar.example', { 'a.sls': '{{ pillar.a }}: test.nop', 'pillar.example': 'a: b' }],
        ['a fallback source', { 'a.sls': managed('source: [salt://u, salt://t]'), t: '{{ plain }}' }],
        [
          'template variables',
          { 'a.sls': templated('port: 1', 'defaults: {a: 1}'), t: '{{ [port, a, source, user] }}' },
        ],
        ['a state that only Salt has', { 'a.sls': state('boto_vpc.present', 'cidr_block: x') }],
        [
          'a state of the tree',
          { 'a.sls': state('my.ok', 'x: 1'), '_states/m.py': "__virtualname__ = 'my'\ndef ok(x): 1" },
        ],
        ['open keywords', { 'a.sls': state('module.run', 'name: service.restart', 'm_name: x') }],
        [
          'a macro file',
          { 'a.sls': '{% import "m.sls" as m with context %}', 'm.sls': '{% macro m() %}{% endmacro %}text' },
        ],
        [
          'a reaction',
          { 'top.sls': top('a'), 'a.sls': '', 'r.sls': "r:\n  local.test.ping:\n    - tgt: {{ data['id'] }}" },
        ],
        [
          'an include for other systems',
          { 'top.sls': top('a'), 'a.sls': 'include:\n{% if 0 %}\n  - b\n{% endif %}\n  - a', 'b.sls': '' },
        ],
        [
          'a secret',
          { 'a.sls': '{{ pillar.p }}: test.nop', 'pillar:top.sls': top('p'), 'pillar:p.sls': '#!yaml|gpg\np: x' },
        ],
        ['a comment on the line', { 'a.sls': managed('source: salt://t  # salt-ts: ignore missing-source') }],
        ['a comment above', { 'a.sls': '{# salt-ts: ignore #}\n{{ nope }}' }],
        ['a comment for the file', { 'a.sls': '# salt-ts: ignore-file undefined\n\n{{ nope }}' }],
        ["salt-lint's comment", { 'a.sls': state('pkg.installed', 'version: 010  # noqa: 210') }],
      ] satisfies [string, Files][]
    ).map(([why, files]): Row => [why, files, []]),
  );

  test('a comment silences only its rule', async () => {
    expect((await check({ 'a.sls': '{{ nope }} {# salt-ts: ignore host-call #}' })).brief).toEqual([
      '!undefined a.sls:1',
    ]);
  });
});

describe('a call that needs a host', () => {
  test.each([
    "{% set a = salt['cmd.run']('x').split(':')[3] %}",
    "{% set a = (salt['cmd.run']('x') | load_json).b.c %}",
    "{% set a = (salt['cp.get_url']('x') | load_yaml).b %}",
    "{% set a, b = salt['cmd.shell']('x').split() %}",
    "{% set a = {'x86': 1}[salt.cmd.run('uname')] + 1 %}",
    "{% if salt['file.file_exists']('/x') %}{% set a = 1 %}{% endif %}{% set b = a + 1 %}",
    "{% set a = (salt['mine.get']('*', 'x').values() | first)[0] ~ '' %}",
    "{% set a = salt['user.info']('x').home + '/.ssh' %}",
    "a: {test.nop: [require: [{{ salt['cmd.run']('x') }}]]}",
    "{% set a = salt['own.lookup']() / 2 %}",
    "{% set a = salt['boto_vpc.describe']().vpc.id %}",
  ])('%s', async (text) => {
    const { brief } = await check({ 'a.sls': text, '_modules/own.py': 'def lookup(): pass' });
    expect(brief).toEqual(['host-call a.sls:1']);
  });

  test('runs nothing and reads nothing', async () => {
    const { root } = site({ secret: 'hunter2' });
    const { found } = await check({
      'a.sls': `{% do salt['cmd.run']('touch ${root}/ran') %}{{ raise(salt['file.read']('${root}/base/secret')) }}`,
      'b.sls': '{% import_text "link" as text %}{{ raise(text) }}',
      link: { link: `${root}/base/secret` },
    });
    expect(existsSync(`${root}/ran`)).toBe(false);
    expect(JSON.stringify(found)).not.toContain('hunter2');
    expect(found.map(({ code }) => code)).toContain('unreadable-file');
  });
});

test('each rule has a section in the manual', () => {
  const manual = readFileSync(new URL('../../../docs/lint.md', import.meta.url), 'utf8');
  expect(Array.from(manual.matchAll(/^### ([a-z-]+)$/gm), ([, code]) => code)).toEqual([...RULES.keys()]);
});
