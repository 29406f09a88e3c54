import { type Data, dict, errorCode, isDict, SaltError, toPlain, type Value } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderPipeline } from '../src/pipeline.js';
import { faultsOf, optionsFor } from './support/templates.js';

const FILES = { 'part.sls': 'a: {{ grains.x }}\n', 'macros.jinja': '{% macro pair(v) %}a: {{ v }}{% endmacro %}' };

async function render(text: string, x: Data, isGuarded = true): Promise<Value> {
  const grains = dict({ id: 'web1', x });
  const options = { ...optionsFor({ files: FILES }), grains, claims: isGuarded ? [grains] : undefined };
  return (await renderPipeline({ file: 'main', text }, options)).data;
}

const KERNEL = '#1 SMP Debian 6.1 (2024-01-01): "ok", it\'s {fine}';

test.each<[string, Data]>([
  ['a: {{ grains.x }}', 'Debian'],
  ['a: {{ grains.x }}', 'fe80::1'],
  ['a: {{ grains.x }}', 'Intel(R) Xeon(R), 2.2 GHz @ 3'],
  ['a: {{ grains.x }}\nb: 1', 'line\n'],
  ['a: {{ grains.x }}\nb: 1', ''],
  ['a: {{ grains.x }}', 'web*'],
  ['a: "on {{ grains.x }}!"', '#1: {a}'],
  ['{{ grains.id }}-conf: {{ grains.x }}', 12],
  ['{{ grains.x }}:\n  b: 1', 'a:b'],
  ['# for {{ grains.x }}\na: 1', KERNEL],
  ['a: |\n  {{ grains.x | indent(2) }}\nb: 1', 'one: 1\ntwo: 2'],
  ['a: {{ grains.x | json }}', KERNEL],
  ['a: {{ grains.x | yaml }}', KERNEL],
  ['a: {{ grains.x | yaml_dquote }}\nb: {{ grains.x | yaml_squote }}\nc: {{ grains.x | yaml_encode }}', 'a\nb: "\'\\'],
  ['a: {{ grains.x }}', ['10.0.0.1', 'fe80::1']],
  ['a: {{ grains.x }}', { eth0: ['a: b', "it's"], n: null }],
  ['a: "{{ grains.x }}"', ['a', 'b']],
  ['a: {{ grains | json }}\nb: {{ grains | tojson }}\nc: {{ grains | yaml }}', { k: [KERNEL, 'a\nb: 1'] }],
  ['a:\n  {{ grains.x | yaml(False) | indent(2) }}\nb: 1', { k: [KERNEL], l: 'a\nb: 1' }],
  ['{{ grains.x | yaml(False) }}\nb: 1', { k: 1, l: 2 }],
  ["a: [{{ grains.x | map('upper') | join(', ') }}]", ['fe80::1', 'fe80::2', 'b']],
  ['a:\n{% for v in grains.x %}  - {{ v }}\n{% endfor %}', ['fe80::1', 'b']],
  ["{{ 'a: ' ~ grains.x ~ '\nb: 1' }}", 'fe80::1'],
  ["{{ 'a: %s\nb: 1' % grains.x }}", 'fe80::1'],
  ['{% macro m() %}a: "{{ grains.x }}"\nb: 1{% endmacro %}top:\n  {{ m() | indent(2) }}', '#1: x'],
  ["{{ {'Debian': 'a: 1\nb: 2'}.get(grains.x) }}", 'Debian'],
  ["{{ grains.nope | default('a: ' ~ grains.id) }}", 1],
  ['{% load_yaml as d %}a: {{ grains.x }}{% endload %}b: {{ d | json }}', 'fe80::1'],
  ['a: {{ grains.x | load_json | json }}', '{"k":[1,2]}'],
  ['#!jinja|json\n{"a": "{{ grains.x }}", "b": {{ grains.x | json }}}', 'a: b, c'],
])('%j with %j renders as it would unguarded', async (text, x) => {
  expect(toPlain(await render(text, x))).toEqual(toPlain(await render(text, x, false)));
});

const ADDED = 'v\nadmin: true';

test.each<[string, Data]>([
  ['a: {{ grains.x }}', ADDED],
  ['a: {{ grains.x }}', 'v\radmin: true'],
  ['a: {{ grains.x }}', '[b, c]'],
  ['a: {{ grains.x }}', '{b: c}'],
  ['- {{ grains.x }}', 'b: c'],
  ['- {{ grains.x }}', '- b'],
  ['a: [{{ grains.x }}]', 'b, c'],
  ['a: [{{ grains.x | yaml }}]', 'b, c'],
  ['a: {{ grains.x }} --safe', 'b #'],
  ['s: &s secret\na: {{ grains.x }}', '*s'],
  ['{{ grains.x }}: {b: 1}', '<<'],
  ['a:\n  b: 1\n{{ grains.x }}: 2', '  c'],
  ['a: "{{ grains.x }}"', 'v"\nadmin: "true'],
  ["a: '{{ grains.x }}'", "v'\nadmin: 'true"],
  ['a: {{ grains.x }}\nb: c"', '"v'],
  ['a: "{{ grains.x }}"\nb: c"', 'v\\'],
  ['a: {{ grains.x }}\n  b: 1', '|'],
  ['a: |\n  {{ grains.x }}', ADDED],
  ['# {{ grains.x }}\na: 1', ADDED],
  ["a: ['{{ grains.x | json }}']", "', '"],
  ['a: {{ grains.x }}', ['", \', {admin: 1}] #']],
  ['a:\n  {{ grains.x | yaml(False) }}', { a: 1, admin: true }],
  ['a: {{ grains.x | lower | trim }}', ADDED],
  ['a: {{ grains.x.upper().strip() }}', ADDED],
  ['a: {{ grains.x[1:] }}', `-${ADDED}`],
  ["a: {{ grains.x.split('/')[1] }}", `-/${ADDED}`],
  ["a: {{ 'x' ~ grains.x }}", ADDED],
  ["a: {{ 'x' + grains.x }}", ADDED],
  ["a: {{ '{}'.format(grains.x) }}", ADDED],
  ["a: {{ grains.x | map('upper') | join }}", ['v\n', 'admin', ': 1']],
  ["a: {{ grains.x | replace('_', '\n') | replace('=', ': ') }}", 'v_admin=1'],
  ['a: {{ grains.x | base64_decode }}', btoa(ADDED)],
  ['a: {{ grains.x.encode().decode() }}', ADDED],
  ['a: {% for c in grains.x %}{{ c }}{% endfor %}', ADDED],
  ['{% for k in grains.x %}{{ k }}: 1{% endfor %}', { 'a: 1\nadmin': 1 }],
  ["a: {{ salt['test.echo'](grains.x) }}", ADDED],
  ['{% set t %}a: {{ grains.x }}{% endset %}{{ t | trim }} ', ADDED],
  ["{% from 'macros.jinja' import pair %}top:\n  {{ pair(grains.x) | indent(2) }}", ADDED],
  ["{% include 'part.sls' %}", ADDED],
  ["{% import_yaml 'part.sls' as d %}b: {{ d | json }}", ADDED],
  ["b: {{ ('a: ' ~ grains.x) | load_yaml | json }}", ADDED],
  ['#!jinja|json\n{"a": "{{ grains.x }}"}', 'v", "admin": "1'],
  ['#!jinja|jinja|yaml\na: "{{ grains.x }}"', '{{ 6 * 7 }}'],
])('%j with %j is refused', async (text, x) => {
  await render(text, x, false);
  expect((await faultsOf(render(text, x))).map(({ code }) => code)).toEqual(['minion-structure']);
});

test('the refusal points at the expression, and template syntax stays text', async () => {
  expect(await faultsOf(render('b: 1\na: {{ grains.x }}', ADDED))).toMatchObject([{ places: 'main:2:14' }]);
  expect(toPlain(await render('a: "{{ grains.x }}"', '{{ 6 * 7 }}'))).toEqual({ a: '{{ 6 * 7 }}' });
});

/** A document without its scalars. */
function shapeOf(value: Value): unknown {
  if (isDict(value)) return { entries: [...value.values()].map(shapeOf) };
  return Array.isArray(value) ? value.map(shapeOf) : 0;
}

test('whatever a minion sends, a render keeps its shape or fails', async () => {
  const fragment = fc.constantFrom(
    ...'a|b|1| |  |\n|\n  |\r|: |:|- |-|, | #|#|"|\'|\\|[|]|{|}|? |&a |*a|!|>|---|\t|\x85'.split('|'),
    '|',
  );
  const template = fc.constantFrom(
    'k: @\nz: 1',
    'k:\n  - @\n  - z',
    'k: [@, z]',
    'k: {j: @, z: "1"}',
    'k: "@"\nz: "1"',
    "k: '@'\nz: '1'",
    'k:\n  j: 1\n@x: 2',
    'k: |\n  @\nz: 1',
    'k: x @ y\nz: 1',
    '# @\nk: 1',
    'k:\n  - j: @\n    z: 1',
  );
  const expression = fc.constantFrom(
    'grains.x',
    'grains.x | upper',
    "grains.x ~ ''",
    'grains.x | json',
    'grains.x | yaml',
    'grains.x | indent(2)',
  );
  let rendered = 0;
  const keepsShape = async (written: string, printed: string, parts: string[]): Promise<void> => {
    const text = written.replace('@', `{{ ${printed} }}`);
    const data = await render(text, parts.join('')).catch((error: unknown) => {
      if (!(error instanceof SaltError) || errorCode(error) === 'failure') throw error;
    });
    if (data === undefined) return;
    rendered += 1;
    expect(shapeOf(data)).toEqual(shapeOf(await render(written.replace('@', 'v'), '')));
  };
  const parts = fc.array(fragment, { minLength: 1, maxLength: 6 });
  await fc.assert(fc.asyncProperty(template, expression, parts, keepsShape), {
    seed: 3007,
    numRuns: 1500,
  });
  expect(rendered).toBeGreaterThan(500);
});
