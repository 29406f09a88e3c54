import { placeOf, toPlain } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { renderPipeline, renderTemplate } from '../src/pipeline.js';
import type { Rendered } from '../src/types.js';
import { faultsOf, optionsFor, type Setup } from './support/templates.js';

function run(text: string, setup?: Setup): Promise<Rendered> {
  return renderPipeline({ file: 'main', text }, optionsFor(setup));
}

test.each<[string, string, Setup, unknown]>([
  ['the default is jinja|yaml', 'a: {{ 1 + 1 }}', {}, { a: 2 }],
  ['blank text is an empty dict', ' \n', {}, {}],
  ['so is YAML with nothing in it', '{# nothing #}', {}, {}],
  ['a shebang wins', "#!yaml\na: '{{ b }}'", { pipeline: 'jinja' }, { a: '{{ b }}' }],
  ['a path is no shebang', '#!/bin/sh\na: {{ 1 }}', {}, { a: 1 }],
  ['json', '#!jinja | json\r\n{"a": {{ 1 }}}', {}, { a: 1 }],
  ['an old name', '{"a": {{ 1 }}}', { opts: { renderer: 'json_jinja' } }, { a: 1 }],
  ['text', '#!jinja|text\na: {{ 1 }}\n', {}, 'a: 1\n'],
  ['text keeps CRLF', '{{ 1 }}\r\n2\r\n', { pipeline: 'jinja' }, '1\r\n2\r\n'],
])('%s', async (_why, text, setup, expected) => {
  expect(toPlain((await run(text, setup)).data)).toEqual(expected);
});

test.each<[string, Setup, string]>([
  ['#!jinja|yml\na: 1', {}, 'did you mean "yaml"?'],
  ['#!yaml|jinja\na: 1', {}, 'comes after one that gave data'],
  ['#!jinja -x\na', {}, 'no option "-x"'],
  ['a: 1', { opts: { renderer_blacklist: ['jinja'] } }, 'forbids the renderer "jinja"'],
  ['a: 1', { opts: { renderer_whitelist: ['jinja'] } }, 'forbids the renderer "yaml"'],
])('refuses %j with %j', async (text, setup, words) => {
  const [fault] = await faultsOf(run(text, setup));
  expect(`${fault?.message} ${fault?.help}`).toContain(words);
});

test('an unknown template engine is refused', async () => {
  const faults = await faultsOf(renderTemplate({ file: 'main', text: '' }, 'mako', optionsFor()));
  expect(faults).toMatchObject([{ code: 'unknown-renderer' }]);
});

describe('positions lead back through the template', () => {
  const files = { lib: '{% macro entry(n) %}\nm{{ n }}:\n  x: {{ n }}\n{% endmacro %}', part: '\n\nincluded: 1' };
  const lines = [
    "{% from 'lib' import entry %}",
    '{% for n in range(9) %}',
    'k{{ n }}:',
    '  port: {{ n }}',
    '{% endfor %}',
    '{{ entry(1) }}',
    "{% include 'part' %}",
    'last: [a, b]',
  ];

  test.each([
    [['k7', 'port'], 'key', 'main:4:3'],
    [['k7', 'port'], 'value', 'main:4:12'],
    [['m1', 'x'], 'key', 'lib:3:3'],
    [['included'], 'key', 'part:3:1'],
    [['last', 1], 'value', 'main:8:11'],
  ] as const)('%j %s', async (path, part, place) => {
    for (const newline of ['\n', '\r\n']) {
      expect(placeOf((await run(lines.join(newline), { files })).locate(path, part))).toBe(place);
    }
  });

  test('a YAML fault in a macro names the call, and shows the rendered line', async () => {
    const faults = await faultsOf(run([...lines, '{{ entry(1) }}'].join('\n'), { files }));
    expect(faults).toMatchObject([{ places: 'lib:2:1 main:9:4', help: expect.stringContaining('rendered as: m1:') }]);
  });
});
