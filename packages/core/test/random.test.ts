import { expect, test } from 'vitest';
import { PyRandom } from '../src/internal.js';

test('a seeded generator draws what Python draws', () => {
  expect(new PyRandom(42n).below(1000)).toBe(654);
  expect(new PyRandom(7n).sample([...Array(100).keys()], 3)).toEqual([41, 19, 50]);
});
