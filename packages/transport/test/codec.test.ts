import { decode as decodeWithLibrary } from '@msgpack/msgpack';
import { dict, float, int, repr, tuple, type Value } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, encode } from '../src/internal.js';

const anyText = fc.string({
  unit: fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
  maxLength: 300,
});
const scalar = fc.oneof(
  fc.constant(null),
  fc.boolean(),
  fc.maxSafeInteger(),
  fc.bigInt().map(int),
  fc.double().map(float),
  anyText,
  fc.uint8Array(),
);
const { value: anyValue } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    scalar,
    fc.array(tie('value'), { maxLength: 20 }),
    fc.array(fc.tuple(scalar, tie('value')), { maxLength: 5 }).map((entries) => new Map(entries)),
  ),
}));

test('every value comes back as it was', () => {
  fc.assert(
    fc.property(anyValue, (value) => repr(decode(encode(value))) === repr(value)),
    { seed: 1, numRuns: 300 },
  );
});

test('any bytes either decode or are refused', () => {
  const outcome = (bytes: Uint8Array) => {
    try {
      return typeof repr(decode(bytes));
    } catch (error) {
      return (error as { code: string }).code;
    }
  };
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => ['string', 'bad-message'].includes(outcome(bytes))),
    { seed: 1, numRuns: 2000 },
  );
});

test.each<[string, Value, string]>([
  ['a tuple, as a list', tuple([1, float(2)]), '[1, 2.0]'],
  [
    'keys in their order',
    new Map<Value, Value>([
      ['2', 0],
      [1, 0],
      ['__proto__', 0],
      [null, 0],
    ]),
    "{'2': 0, 1: 0, '__proto__': 0, None: 0}",
  ],
  ['a byte-order mark before a long text', `\ufeff${'x'.repeat(300)}`, `'\\ufeff${'x'.repeat(300)}'`],
])('keeps %s', (_what, value, shown) => {
  expect(repr(decode(encode(value)))).toBe(shown);
});

test('the format of version 1 stays as it is, and is msgpack', () => {
  const bytes = encode(dict({ a: [float(1), 2n ** 64n, '\ud800'] }));
  expect(Buffer.from(bytes).toString('hex')).toBe(
    `93d40000a16193d7013ff0000000000000c71402${Buffer.from('18446744073709551616').toString('hex')}d50300d8`,
  );
  expect(decodeWithLibrary(bytes)).toHaveLength(3);
});

test.each([
  ['an array that claims four billion items', 'ddffffffff00', 'ends too soon'],
  ['deep nesting', `${'91'.repeat(5000)}00`, 'nests deeper'],
  ['text that is cut short', 'a568', 'length is wrong'],
  ['bytes after the value', '0000', 'length is wrong'],
  ['a map', '81a16101', 'not allowed'],
  ['a key with no value', '92d40000a161', 'no value'],
  ['an unknown extension', 'd46300', 'unknown'],
])('refuses %s', (_what, hex, reason) => {
  expect(() => decode(Buffer.from(hex, 'hex'))).toThrow(reason);
});

test('refuses to encode a list that holds itself', () => {
  const loop: Value[] = [];
  loop.push(loop);
  expect(() => encode(loop)).toThrow('holds itself');
});
