import { isOrdered, positionOf, repr, SaltError, type Value } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { readFull } from '../src/yaml/full-reader.js';
import { loadYaml } from '../src/yaml/index.js';
import { readSubset } from '../src/yaml/subset-reader.js';
import { Declined } from '../src/yaml/subset-scanner.js';

const load = (text: string): Value => loadYaml({ file: 'a.sls', text });

/** The code of the error, and the line and column that it points at. */
function failure(text: string): string {
  try {
    return `no error, but ${repr(load(text))}`;
  } catch (error) {
    const span = error instanceof SaltError && error.diagnostics[0]?.span;
    if (!span) throw error;
    const { line, column } = positionOf(span);
    return `${error.code} ${line}:${column}`;
  }
}

describe('the subset, on both paths', () => {
  test.each([
    ['', 'None'],
    ['# only a comment', 'None'],
    ['---\na: 1\n...\n', "{'a': 1}"],
    ['[yes, Off, TRUE, y, n, yEs, ~, Null, None]', "[True, False, True, 'y', 'n', 'yEs', None, None, 'None']"],
    ['[0644, 000, 0800, 0o7, 0x1F, 0b11, -017, 1_000, +5, -0]', "[644, 0, '0800', '0o7', 31, 3, -15, 1000, 5, 0]"],
    ['[1.0, .5, 5., 1e3, 1.0e+3, -.inf, 1.2.3, .]', "[1.0, 0.5, 5.0, '1e3', 1000.0, -inf, '1.2.3', '.']"],
    ['[22:22, 8080:80, 09:30, 1:30.5, 2024-02-29]', "[1342, '8080:80', '09:30', 90.5, '2024-02-29']"],
    ['123456789012345678901234567890', '123456789012345678901234567890'],
    ['on: 1\n2: b\n~: c\n__proto__: d', "{True: 1, 2: 'b', None: 'c', '__proto__': 'd'}"],
    ['a:\n- b\n- - c\n-\n- d: 1\n  e:\nf:', "{'a': ['b', ['c'], None, {'d': 1, 'e': None}], 'f': None}"],
    ['- context:\n  port: 80', "[{'context': None, 'port': 80}]"],
    ['a: b#c # d\ne: http://h:80/?f\ng:\t-h', "{'a': 'b#c', 'e': 'http://h:80/?f', 'g': '-h'}"],
    ['a: one\n  two\n\n  three\nb: 1', "{'a': 'one two\\nthree', 'b': 1}"],
    [`a: 'it''s'\nb: "\\t\\x41\\u00e9\\U0001F9C2\\\n   c"`, `{'a': "it's", 'b': '\\tAé🧂c'}`],
    ['a:\n  b: "under\nindented"', "{'a': {'b': 'under indented'}}"],
    ['a:\n  b: {c: long\n  text,\nd: [1, # e\n2,], f: }', "{'a': {'b': {'c': 'long text', 'd': [1, 2], 'f': None}}}"],
    [`{"a":1,'b': [-]}`, "{'a': 1, 'b': ['-']}"],
    ['a: &x [1]\nb: *x', "{'a': [1], 'b': [1]}"],
    ['a: &x\n- 1\nb: &y\n  c: *x\nd:\n  e: 2\n  <<: *y', "{'a': [1], 'b': {'c': [1]}, 'd': {'c': [1], 'e': 2}}"],
    ['a: "x"#c', "{'a': 'x'}"],
    [
      'a: |\n  x\n   y\n\nb: |-\n  x\nc: |+\n  x\n\nd: |\n  x',
      "{'a': 'x\\n y\\n', 'b': 'x', 'c': 'x\\n\\n', 'd': 'x'}",
    ],
    ['- >\n  a\n  b\n\n  c\n    d\n  e\n', "['a b\\nc\\n  d\\ne\\n']"],
    ['a:\n  b: |2-\n      x\n     \n', "{'a': {'b': '  x\\n '}}"],
    ['\ufeff설정: |\r\n  größe\r\nb: 1\r\n', "{'설정': 'größe\\n', 'b': 1}"],
  ])('%j', (text, want) => {
    const fast = readSubset(text);
    expect(fast instanceof Declined ? 'declined' : repr(fast)).toBe(want);
    expect(repr(readFull({ file: 'a.sls', text }))).toBe(want);
  });
});

test.each([
  ['a:\n  &b: c', "{'a': {None: 'c'}}"],
  ['a: &k b\n*k: 1', "{'a': 'b', 'b': 1}"],
  ['- &a {x: 1, y: 1}\n- &b {z: 2}\n- {y: 3, <<: [*a, *b]}', "[{'x': 1, 'y': 1}, {'z': 2}, {'z': 2, 'x': 1, 'y': 3}]"],
  ["[!!str 12, !!int '7', !!float 3, !!null x, !!bool 'on', !!binary aGk=]", "['12', 7, 3.0, None, True, b'hi']"],
  ['!!omap [a: 1, b: 2]', "[('a', 1), ('b', 2)]"],
  ['? long key\n: 1\n=: 2', "{'long key': 1, '=': 2}"],
  ['a: 1\rb: 2', "{'a': 1, 'b': 2}"],
  ['%YAML 1.1\n---\na: 010', "{'a': 10}"],
])('reads %j beyond the subset', (text, want) => {
  expect(repr(load(text))).toBe(want);
});

test.each([
  ['a: 1\nb: 2\na: 3', 'duplicate-key 3:1'],
  ['{1: a, true: b}', 'duplicate-key 1:8'],
  ['a: &a {x: 1}\nb: &b {x: 2}\nc:\n  <<: [*a, *b]', 'duplicate-key 4:3'],
  ['a:\n\tb: 1', 'yaml-syntax 2:1'],
  ['a:\n  b:\n\t- c: 1\n\t- d: 2', 'yaml-syntax 3:1'],
  ['a:\n    b: 1\n  c: 2', 'yaml-syntax 3:1'],
  ['a: 1\nb: echo c: d', 'yaml-syntax 2:4'],
  ['a: 1\nb: "\\d"', 'yaml-syntax 2:5'],
  ['a: "\\ud83e\\uddc2"', 'yaml-syntax 1:4'],
  ['a: 1\nb: [1, 2\nc: 3\n', 'yaml-syntax 2:4'],
  ['a: 1\nb: "open\nc: 3\n', 'yaml-syntax 2:4'],
  ['a: \x1b', 'yaml-syntax 1:4'],
  ['a: 1\n---\nb: 2', 'yaml-syntax 2:1'],
  ['a: {{ b }}', 'yaml-key 1:5'],
  ['a: *.conf', 'yaml-alias 1:4'],
  ['a: &a [*a]', 'yaml-alias 1:8'],
  ['a: =', 'yaml-value 1:4'],
  ['<<: 1', 'yaml-merge 1:1'],
  ['a: !!int x', 'yaml-tag 1:10'],
  ['a: !!python/object/apply:os.getcwd []', 'yaml-tag 1:36'],
])('refuses %j', (text, want) => {
  expect(failure(text)).toBe(want);
});

describe('limits', () => {
  test.each([
    ['brackets', '['.repeat(100_000)],
    ['dashes', '- '.repeat(100_000)],
    ['aliases', Array.from({ length: 300 }, (_, n) => `- &a${n} [${n > 0 ? `*a${n - 1}` : ''}]`).join('\n')],
  ])('refuses deep nesting of %s', (_kind, text) => {
    expect(failure(text)).toMatch(/^data-too-deep/);
  });

  test('names the line that keeps a large file from the subset reader', () => {
    expect(failure(`a: 1\r\n# ${'x'.repeat(5_000_000)}\r\n\r\n\r\nb: !!str 1\r\n`)).toBe('data-too-large 5:4');
  });

  test('refuses a small file that expands hugely', () => {
    const levels = Array.from({ length: 12 }, (_, n) => `- &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
    expect(failure(['- &a0 x', ...levels].join('\n'))).toMatch(/^data-too-large/);
  });
});

test('marks dicts as ordered only when asked', () => {
  const inner = (ordered: boolean): Value[] => loadYaml({ file: 'a', text: '- b: 1' }, { ordered }) as Value[];
  expect(
    [true, false].map((ordered) => inner(ordered).every((item) => item instanceof Map && isOrdered(item))),
  ).toEqual([true, false]);
});
