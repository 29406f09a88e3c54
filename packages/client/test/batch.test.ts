import { expect, test } from 'vitest';
import { batchSize } from '../src/batch.js';

test.each([
  ['3', 3],
  ['25%', 2],
  ['1%', 1],
  ['12.5%', 1],
  ['100%', 10],
])('a batch of %s of ten is %d', (size, count) => {
  expect(batchSize(size, 10)).toBe(count);
});

test.each(['0', '0%', '-1', '1.5', 'ten', ''])('"%s" is no batch size', (size) => {
  expect(() => batchSize(size, 10)).toThrow('batch size');
});
