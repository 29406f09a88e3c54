import { toValue } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { dumpJson, type JsonOptions, loadJson } from '../src/yaml/index.js';

test.each<[string, JsonOptions, string]>([
  ['{"2":1.0,"1":[-0,1e2,NaN,12345678901234567890]}', {}, '{"2": 1.0, "1": [0, 100.0, NaN, 12345678901234567890]}'],
  ['{"b":{},"a":[null]}', { indent: 2, sortKeys: true }, '{\n  "a": [\n    null\n  ],\n  "b": {}\n}'],
  ['\ufeff["é\\n\\ud83e\\uddc2"]', { ensureAscii: true }, '["\\u00e9\\n\\ud83e\\uddc2"]'],
  ['{"__proto__": [1, 2]}', { separators: [',', ':'] }, '{"__proto__":[1,2]}'],
])('JSON %s is rewritten with %j', (text, options, want) => {
  expect(dumpJson(loadJson({ file: 'a', text }), options)).toBe(want);
});

test.each([
  ['[1,]', 'expected a value'],
  ["{'a': 1}", 'expected a key in double quotes'],
  ['"a\nb"', 'must be escaped'],
  ['"open', 'never closed'],
  ['1 2', 'expected nothing'],
  ['['.repeat(1000), 'nested more than'],
])('bad JSON is refused with $1', (text, message) => {
  expect(() => loadJson({ file: 'a', text })).toThrow(message);
});

test('JSON of many thousand members is written whole', () => {
  const rows = Array.from({ length: 3000 }, (_, index) => ({
    id: `"${index}"`,
    tags: index % 2 ? ['a'] : [],
    more: {},
  }));
  expect(dumpJson(toValue(rows), { indent: 2 })).toBe(JSON.stringify(rows, null, 2));
});
