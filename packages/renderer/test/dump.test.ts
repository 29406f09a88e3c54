import { type Data, dict, float, markOrdered, toValue, tuple } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { dumpPython, dumpYaml, type YamlOptions } from '../src/yaml/index.js';

const BLOCK = { flowStyle: false };
const shared = [1];
const words = (count: number): string => 'word '.repeat(count).trim();

test.each<[string, Data, YamlOptions, string]>([
  ['flow for leaves only', { b: [1, 2], a: { c: [] } }, {}, 'a:\n  c: []\nb: [1, 2]\n'],
  ['lists level with their key', { a: [[1], { b: null, c: true }] }, BLOCK, 'a:\n- - 1\n- b: null\n  c: true\n'],
  ['a wider indent', { a: [{ b: { c: 1 } }] }, { ...BLOCK, indent: 4 }, 'a:\n-   b:\n        c: 1\n'],
  ['an ordered dict unsorted', markOrdered(dict({ b: 1, a: 2 })), {}, '{b: 1, a: 2}\n'],
  ['an ordered dict sorted on request', markOrdered(dict({ b: 1, a: 2 })), { sortKeys: true }, '{a: 2, b: 1}\n'],
  [
    'quotes on text that looks typed',
    ['yes', '', '0644', '2024-01-02', 'y'],
    {},
    "['yes', '', '0644', '2024-01-02', y]\n",
  ],
  ['a colon bare in a block', ['h:80', 'a: b', "it's"], BLOCK, "- h:80\n- 'a: b'\n- it's\n"],
  ['a colon quoted in a flow', ['h:80'], {}, "['h:80']\n"],
  ['numbers', [float(2), 1e20, -Infinity, 10n ** 20n], {}, '[2.0, 1.0e+20, -.inf, 100000000000000000000]\n'],
  ['lines in single quotes', { a: 'x\ny\n' }, BLOCK, "a: 'x\n\n  y\n\n  '\n"],
  ['escapes', ['é\t🧂'], {}, '["é\\t\\U0001F9C2"]\n'],
  ['ASCII only', ['é'], { allowUnicode: false }, '["\\xE9"]\n'],
  ['long text folded', { a: words(18) }, BLOCK, `a: ${words(16)}\n  word word\n`],
  ['long text unfolded', { a: words(18) }, { ...BLOCK, width: -1 }, `a: ${words(18)}\n`],
  ['a long key', { ['k'.repeat(129)]: 1 }, BLOCK, `? ${'k'.repeat(129)}\n: 1\n`],
  ['anchors on shared lists', { a: shared, b: shared }, BLOCK, 'a: &id001\n- 1\nb: *id001\n'],
  ['bytes', [new Uint8Array([104, 105])], {}, '- !!binary |\n  aGk=\n'],
  ['markers', 'a', { explicitStart: true, explicitEnd: true }, '--- a\n...\n'],
  ['a literal style', { a: 'x\n\n' }, { defaultStyle: '|' }, '"a": |+\n  x\n\n...\n'],
])('dumpYaml writes %s', (_what, data, options, want) => {
  expect(dumpYaml(toValue(data), options)).toBe(want);
});

test.each<[Data, string]>([
  [{ b: tuple([1]), a: null }, "{'a': None, 'b': (1,)}"],
  [{ a: [words(10), words(10)] }, `{'a': ['${words(10)}',\n       '${words(10)}']}`],
  [words(20), `('${words(15)} '\n '${words(5)}')`],
])('dumpPython lays out %j', (data, want) => {
  expect(dumpPython(toValue(data))).toBe(want);
});
