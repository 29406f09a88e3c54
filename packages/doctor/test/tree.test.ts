import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allLines, outlineOf } from '../src/tree/outline.js';
import { site, tree } from './support.js';

/** No minion takes this branch, so only reading can find what is in it. */
const unreached = (text: string) => `{% if grains.os == 'Plan 9' %}\n${text}\n{% endif %}\n`;

test.each([
  ['a:\n  zfs.filesystem_present:\n    - name: b', 'state zfs.filesystem_present', 3],
  ['a:\n  zfs:\n  - name: b\n  - filesystem_present', 'state zfs.filesystem_present', 5],
  ['a:\n  zfs: [filesystem_present]', 'state zfs.filesystem_present', 3],
  ['a: zfs.filesystem_present', 'state zfs.filesystem_present', 2],
  ['"a: {{ b }}":\n  zfs.filesystem_present # c', 'state zfs.filesystem_present', 3],
  ['extend:\n  a:\n    zfs.filesystem_present: []', 'state zfs.filesystem_present', 4],
  ['a:\n  vendor.thing:\n    - b: c', 'state vendor.thing', 3],
  ['a:\n  pkgrepo.managed:\n    - copr: {{ b }}', 'argument pkgrepo.managed:copr', 4],
  [
    'a:\n  {% if b %}\n  pkgrepo.managed:\n  {% else %}\n  pkgrepo.nothing{{ c }}:\n  {% endif %}\n    - copr: d',
    'argument pkgrepo.managed:copr',
    8,
  ],
  ['a:\n  file.managed:\n    - template: mako', 'renderer template:mako', 4],
  ['a:\n  file.managed:\n    - source:\n      - s3://b/c', 'argument file.managed:source', 5],
  ['a:\n  module.run:\n    - zfs.list:\n      - b', 'function zfs.list', 4],
  ['zfs.list:\n  module.run', 'function zfs.list', 2],
  ['a:\n  cmd.run:\n    - unless:\n      - fun: zfs.list', 'function zfs.list', 5],
  ['a:\n  cmd.run:\n    - name: __slot__:salt:zfs.list()', 'function zfs.list', 4],
  ['a:\n  salt.runner:\n    - name: cloud.create', 'runner cloud.create', 4],
  ['a:\n  runner.cloud.create: []', 'runner cloud.create', 3],
  ['a:\n  local.zfs.list:\n    - tgt: b', 'function zfs.list', 3],
  ['btmp:\n  beacon.present: []', 'beacon btmp', 2],
  ["\n{% set a = salt['zfs.list']() %}", 'function zfs.list', 3],
  ['{% macro a() %}{{ salt.zfs.list() }}{% endmacro %}', 'function zfs.list', 2],
  ["{% set list = salt['zfs.list'] %}", 'function zfs.list', 2],
  ["{{ salt['grains.get']('a', colour=1) }}", 'argument grains.get:colour', 2],
  ["{{ salt['saltutil.runner']('cloud.create') }}", 'runner cloud.create', 2],
  ['{{ a | no_such_filter }}', 'filter no_such_filter', 2],
])('finds %j', async (text, what, line) => {
  const faults = await tree({ 'salt/a.sls': unreached(text) }).faults();
  expect(faults.filter((one) => !one.startsWith('unchecked'))).toEqual([`unsupported ${what} salt/a.sls:${line}`]);
});

test.each([
  '# a:\n#   zfs.filesystem_present: []',
  "{# a:\n  zfs.filesystem_present: []\n{{ salt['zfs.list']() }} #}",
  'a:\n  file.managed:\n    - contents: |\n        b:\n          zfs.filesystem_present: []\n    - mode: 644',
  'a:\n  file.serialize:\n    - dataset:\n        zfs.filesystem_present:\n          - b',
  '{% load_yaml as a %}\nb:\n  example.com:\n    - c\n{% endload %}',
  'a:\n  pkgrepo.managed:\n    - copr: null',
  'a:\n  file.managed:\n    - template: jinja\n    - own_variable: 1',
  "{% set salt = {'a': {'b': 1}} %}{% set c = salt.a.b %}",
])('passes %j', async (text) => {
  expect(await tree({ 'salt/a.sls': unreached(text) }).faults()).toEqual([]);
});

test('lists what works, and takes neither a top file nor pillar for states', async () => {
  const { verdicts, faults } = tree({
    'salt/top.sls': 'base:\n  web:\n    - a\n  db.example:\n    - a\n',
    'salt/a.sls': "a:\r\n  file.managed:\r\n    - name: {{ salt['pillar.get']('b', '/b') }}\r\n",
    'pillar/b.sls': 'hosts:\n  example.com:\n    - b\n',
  });
  expect(await faults()).toEqual([]);
  expect(await verdicts({ parts: ['trees'] })).toEqual([
    'works function pillar.get salt/a.sls:3',
    'works state file.managed salt/a.sls:2',
  ]);
});

test('follows a name that only a render gives', async () => {
  const { faults } = tree({
    'salt/a.sls': "{% set m = 'zfs' %}\n{% do salt[m ~ '.list']() %}\na:\n  {{ m }}.filesystem_present: []\n",
  });
  expect((await faults()).filter((one) => one.startsWith('unsupported'))).toEqual([
    'unsupported function zfs.list salt/a.sls:2',
    'unsupported state zfs.filesystem_present salt/a.sls:4',
  ]);
});

test('reads shebangs, templates, pillar, reactors and every environment', async () => {
  const { faults } = site({
    'etc/master': `file_roots: {__env__: ["@ROOT@/envs/__env__/salt"]}
pillar_roots: {base: ["@ROOT@/pillar"]}
reactor:
  - a/*: ["@ROOT@/react.sls", salt://gone.sls]`,
    'envs/base/salt/a.sls': '#!mako | yaml\n',
    'envs/dev/salt/files/a.conf': "\n{{ salt['zfs.get']() }} {{ grains.zmqversion }}",
    'envs/dev/salt/files/alert.yml': '{{ $value | humanize }}',
    'envs/dev/salt/b.sls': '\n{% if %}',
    'pillar/a.sls': 'mine_functions:\n  zfs.list: []\nbeacons:\n  btmp:\n    - a: b\n',
    'react.sls': 'a:\n  caller.test.ping: []\n',
  });
  expect(await faults()).toEqual([
    'broken file template-syntax envs/dev/salt/b.sls:2',
    'unsupported beacon btmp pillar/a.sls:4',
    'unsupported function zfs.get envs/dev/salt/files/a.conf:2',
    'unsupported function zfs.list pillar/a.sls:2',
    'unsupported renderer mako envs/base/salt/a.sls:1',
    'unsupported state caller.test.ping react.sls:2',
    'warning setting reactor etc/master:4',
    'differs grain zmqversion envs/dev/salt/files/a.conf:2',
  ]);
});

test('runs nothing that a tree or its external pillar holds', async () => {
  const { report, root } = tree({
    'etc/master.d/a.conf': 'ext_pillar:\n  - cmd_yaml: touch @ROOT@/ran',
    'salt/top.sls': "base: {'*': [a, b]}",
    'salt/a.sls': "{% do salt['cmd.run']('touch @ROOT@/ran'), salt['own.go'](), salt['js.go']() %}",
    'salt/b.sls': "#!py\nopen('@ROOT@/ran', 'w')\ndef run(): return {}",
    'salt/_modules/own.py': "import other\nopen('@ROOT@/ran', 'w')\ndef go(): pass",
    'salt/_modules/js.js': "require('node:fs').writeFileSync('@ROOT@/ran', ''); export function go() {}",
    'salt/_grains/other.py': "open('@ROOT@/ran', 'w')",
    'pillar/top.sls': "{% do salt['file.touch']('@ROOT@/ran') %}",
  });
  const { findings } = await report();
  expect(findings).toContainEqual(expect.objectContaining({ status: 'works', name: 'own.go' }));
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});

test('an outline of any text has each key where it is written', () => {
  const piece = fc.constantFrom(
    ...'a|b.c|: |:|- |\n|\n  |  |{{|}}|{%|%}|{#|#}| #|"|\'|>|[|é😀|set x |endset'.split('|'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join('');
      for (const { key, span } of allLines(outlineOf({ file: 'a.sls', text }))) {
        expect(span.end).toBeLessThanOrEqual(text.length);
        expect(key !== 'b.c' || text.slice(span.start, span.start + 4).includes(key)).toBe(true);
      }
    }),
    { seed: 9, numRuns: 500 },
  );
});
