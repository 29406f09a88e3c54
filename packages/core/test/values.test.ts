import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as core from '../src/internal.js';

const { dict, Float, tuple } = core;

test.each([
  [new Float(2), '2.0'],
  [new Float(-0), '-0.0'],
  [1e16, '1e+16'],
  [0.00001, '1e-05'],
  [0.1 + 0.2, '0.30000000000000004'],
  [2n ** 70n, '1180591620717411303424'],
  ["it's", '"it\'s"'],
  ['\'"\n\x1b é\u200b', "'\\'\"\\n\\x1b é\\u200b'"],
  [new Uint8Array([97, 0, 255]), "b'a\\x00\\xff'"],
  [tuple([1]), '(1,)'],
  [dict({ a: [null, true] }), "{'a': [None, True]}"],
])('repr of %o', (value, text) => {
  expect(core.repr(value)).toBe(text);
});

test('a float prints with digits enough to read it back', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (number) =>
      Object.is(Number(core.floatRepr(number)), number),
    ),
    { seed: 1 },
  );
});

test('1, 1.0 and True are one key, and so are equal tuples', () => {
  const map = new Map();
  for (const [index, key] of [1, new Float(1), true, tuple([1, 'a']), tuple([1, 'a']), '1'].entries())
    core.dictSet(map, key, index);
  expect(core.repr(map)).toBe("{1: 2, (1, 'a'): 4, '1': 5}");
});

test('__proto__ is an ordinary key on the way in and out', () => {
  const plain = core.toPlain(core.toValue(JSON.parse('{"__proto__": {"polluted": 1}}')));
  expect(JSON.stringify(plain)).toBe('{"__proto__":{"polluted":1}}');
  expect({}).not.toHaveProperty('polluted');
});
