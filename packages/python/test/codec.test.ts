import { equals, float, loggerFrom, repr, tuple, type Value } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PYTHON } from '../../../test/support/python.js';
import { decode, encode } from '../src/codec.js';
import { askPython } from '../src/internal.js';

const key = fc.oneof(fc.string({ unit: 'binary' }), fc.integer({ min: 2 }), fc.constant(null));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(key, fc.boolean(), fc.double({ noNaN: true }).map(float), fc.bigInt({ min: 2n ** 53n }), fc.uint8Array()),
    fc.array(tie('value')),
    fc.array(tie('value')).map((items) => tuple(items as Value[])),
    fc.array(fc.tuple(key, tie('value'))).map((pairs) => new Map(pairs)),
  ),
}));

test('a value survives the codec', () => {
  const survives = (one) => repr(decode(JSON.parse(JSON.stringify(encode(one))))) === repr(one);
  fc.assert(fc.property(value, survives), { seed: 1 });
});

test.skipIf(!PYTHON)('a value survives the way to Python and back', async () => {
  const values = fc.sample(value, { seed: 2, numRuns: 200 }) as Value[];
  const returned = await askPython({
    op: 'render',
    body: new Map<Value, Value>([
      ['file', 'echo'],
      ['dialect', 'py'],
      ['text', 'def run(): return values'],
      [
        'variables',
        new Map([
          ['values', values],
          ['grains', null],
          ['pillar', null],
        ]),
      ],
    ]),
    opts: new Map([['python_executable', PYTHON]]),
    file: 'echo',
    folder: '/nonexistent',
    run: 1,
    keeps: false,
    log: loggerFrom(() => {}),
    answer: async () => null,
  });
  expect(equals(returned, values)).toBe(true);
  expect(repr(returned)).toBe(repr(values));
});
