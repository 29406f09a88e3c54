import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { faultsOf, render } from './support/templates.js';

const files = {
  map: "{% set cfg = {'port': 1} %}\n{% macro read() %}{{ cfg.prot }}{% endmacro %}",
  broken: '\n{% if x %}',
  data: '{# comment\n#}\na: 1\na: {{ 2 }}',
  again: "{% include 'again' %}",
};

describe('a fault names its cause and place', () => {
  test.each([
    ['{{ grians }}', 'undefined', 'main:1:4', 'did you mean "grains"?'],
    ['{% set x = nope %}\r\n{{ x }}', 'undefined', 'main:1:12 main:2:4', '"nope"'],
    ["{% import 'map' as m %}\n{{ m.read() }}", 'undefined', 'map:2:26 main:2:6', 'did you mean "port"?'],
    ["{% from 'map' import cfgs %}{{ cfgs }}", 'undefined', 'main:1:22', 'did you mean "cfg"?'],
    ['{{ {}.iteritems() }}', 'undefined', 'main:1:7', 'write items()'],
    ["{{ [{}] | map(attribute='a.b') | list }}", 'undefined', 'main:1:11', 'no key "a"'],
    ["{% include 'broken' %}", 'template-syntax', 'broken:2:4 main:1:12', 'endif'],
    ["{% include '../map' %}", 'template-not-found', 'main:1:12', '"../map"'],
    ['{% for a in b %}\n{% endif %}', 'template-syntax', 'main:2:4', '"for" on line 1'],
    ['{% if 1 %}{% elseif 2 %}{% endif %}', 'template-syntax', 'main:1:14', 'no tag "elseif"'],
    ['{% inclde "a" %}', 'template-syntax', 'main:1:4', 'did you mean "include"?'],
    ['{{ f({{ x }}) }}', 'template-syntax', 'main:1:9', 'needs no braces'],
    ["é {{ 'a }}", 'template-syntax', 'main:1:6', 'string is never closed'],
    ['${#list[@]}', 'template-syntax', 'main:1:2', 'raw block'],
    ['{% break %}', 'template-syntax', 'main:1:4', 'outside any loop'],
    ["{{ 'a' + 1 }}", 'type-error', 'main:1:8', '"~"'],
    ['{{ 1 // 0 }}', 'value-error', 'main:1:6', 'division by zero'],
    ["{% for k, v in {'abc': 1} %}{% endfor %}", 'value-error', 'main:1:8', 'items()'],
    ["{{ 'a' | indent(widht=2) }}", 'bad-arguments', 'main:1:10', 'did you mean "width"?'],
    ['{% macro m(a) %}{% endmacro %}{{ m(1, 2) }}', 'bad-arguments', 'main:1:34', 'at most 1'],
    ["\n{{ salt['a.b']() }}", 'unknown-function', 'main:2:9', 'the host has no a.b'],
    ["{{ raise('no port') }}", 'raised', 'main:1:4', 'no port'],
  ])('%s', async (template, code, places, words) => {
    const [fault] = await faultsOf(render(template, { files }));
    expect(fault).toMatchObject({ code, places });
    expect(`${fault?.message} ${fault?.help}`).toContain(words);
  });

  test('bad YAML in an imported file', async () => {
    const faults = await faultsOf(render("{% import_yaml 'data' as d %}", { files }));
    expect(faults).toMatchObject([{ places: 'data:4:1 main:1:16' }]);
  });

  test('unknown filters and tests are reported together', async () => {
    expect(await faultsOf(render('{{ 1 | uper }}\n{{ 1 is od }}'))).toMatchObject([
      { code: 'unknown-filter', help: 'did you mean "upper"?' },
      { code: 'unknown-test', help: 'did you mean "odd"?' },
    ]);
  });

  test('equal texts are blamed each under its own name', async () => {
    const twins = { a: '{{ 1 / n }}', b: '{{ 1 / n }}' };
    const template = "{% set n = 1 %}{% include 'a' %}{% set n = 0 %}{% include 'b' %}";
    expect(await faultsOf(render(template, { files: twins }))).toMatchObject([{ places: 'b:1:6 main:1:59' }]);
  });
});

test.each([
  '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}',
  "{% include 'again' %}",
  '{{ range(1000000) }}',
  "{{ 'a' * 10 ** 10 }}",
  '{{ [1] * 10 ** 10 }}',
  '{{ 9 ** (9 ** 9) }}',
  "{{ '%9999999999d' % 1 }}",
  "{{ '{:.9999999f}'.format(1) }}",
  "{% set ns = namespace(s='a') %}{% for i in range(99) %}{% set ns.s = ns.s ~ ns.s %}{% endfor %}",
  "{% set s = 'a' * 10 ** 6 %}{% for i in range(999) %}{{ s }}{% endfor %}",
  '{% set l = [1] * 4000 %}{% for i in l %}{% for j in l %}{% endfor %}{% endfor %}',
])('a limit stops %s', async (template) => {
  expect(await faultsOf(render(template, { files }))).toMatchObject([{ code: 'template-limit' }]);
});

test.each([
  ['brackets', `{{ ${'['.repeat(50_000)} }}`],
  ['tags', '{% if 1 %}'.repeat(50_000)],
  ['signs', `{{ ${'-'.repeat(50_000)}1 }}`],
])('deeply nested %s are refused', async (_what, template) => {
  expect((await faultsOf(render(template)))[0]?.message).toContain('too deeply');
});

describe('JavaScript is out of reach', () => {
  const values = `'a' 1 1.0 none [] () {} {}.keys() range(1) 'a'.encode() 'a'.upper range dict namespace() cycler(1)
    salt.test.echo m lib loop self ([1]|select) ([[1]]|groupby(0))[0]`.split(/\s+/);
  test.each(['constructor', '__proto__', '__class__', 'prototype', 'toString', 'typeName', 'call'])(
    '%s',
    async (name) => {
      const probes = values.map((value) => `{{ (${value}).${name} is defined or (${value})['${name}'] is defined }}`);
      const template = `{% import 'map' as lib %}{% macro m() %}{% endmacro %}{% for i in [1] %}${probes.join('')}{% endfor %}`;
      expect(await render(template, { files })).toBe('False'.repeat(values.length));
    },
  );

  test('those names are ordinary keys, and name no filter or variable', async () => {
    const template = `{% set d = {'__proto__': {'x': 1}} %}{% do d.update(constructor=2) -%}
      {{ d }} {{ {}.x is defined }} {{ 'constructor' is filter }} {{ constructor is defined }}`;
    expect(await render(template)).toBe("{'__proto__': {'x': 1}, 'constructor': 2} False False False");
  });
});

describe('generated input', () => {
  const words =
    `a b 1 2.5 'x' none ( ) [ ] { } , : . | ~ + - * ** % = == < is not in if else and upper default map range
    loop for set macro call filter with block include import from as do raw recursive context " \\`.split(/\s+/);
  const ends = 'if for set macro call filter with block raw'.split(' ').map((tag) => `{% end${tag} %}`);
  const inside = fc.array(fc.constantFrom(...words), { maxLength: 6 }).map((chosen) => chosen.join(' '));
  const piece = fc.oneof(
    inside.map((text) => `{{ ${text} }}`),
    fc
      .tuple(fc.constantFrom('if', 'for a in', 'set a', 'macro', 'call', ''), inside)
      .map(([tag, text]) => `{% ${tag} ${text} %}`),
    fc.constantFrom(...ends, '{{', '{%', '{#', '#}', '-%}', '\r\n', '{% else %}'),
  );

  test('either renders, or fails with a diagnostic inside the source', async () => {
    const check = async (pieces: string[]): Promise<void> => {
      for (const { code, span } of await faultsOf(render(pieces.join('')))) {
        expect(code).not.toBe('failure');
        expect(span?.start).toBeLessThanOrEqual(pieces.join('').length);
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 3 }), check), { seed: 1, numRuns: 3000 });
  });

  test('text without tags is left as it is', async () => {
    const plain = fc.string({ unit: 'binary' }).filter((text) => !/\{[{%#]|\r/.test(text));
    await fc.assert(
      fc.asyncProperty(plain, async (text) => (await render(text)) === text),
      { seed: 1 },
    );
  });

  test('floor division and remainder agree for integers of any size', async () => {
    const integer = fc.oneof(fc.maxSafeInteger().map(BigInt), fc.bigInt(-(2n ** 70n), 2n ** 70n), fc.bigInt(-9n, 9n));
    const check = async (a: bigint, b: bigint): Promise<void> => {
      fc.pre(b !== 0n);
      expect(await render(`{{ (${a} // ${b}) * ${b} + ${a} % ${b} }}`)).toBe(String(a));
    };
    await fc.assert(fc.asyncProperty(integer, integer, check), { seed: 1, numRuns: 500 });
  });
});
