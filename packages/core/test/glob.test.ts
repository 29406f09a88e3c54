import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchGlob } from '../src/internal.js';

test.each([
  ['web*', 'web/1\n', true],
  ['web*', 'WEB1', false],
  ['?', '😀', true],
  ['[!a-c]', 'd', true],
  ['[^a]', '^', true],
  ['[]a]', ']', true],
  ['[a-]', '-', true],
  ['[z-a]', 'z', false],
  ['a[1', 'a[1', true],
  ['\\*', '\\x', true],
  ['{a,b}', 'a', false],
])('%j matches %j: %s', (pattern, text, expected) => {
  expect(matchGlob(pattern, text)).toBe(expected);
});

test('many stars do not multiply the work', () => {
  expect(matchGlob(`${'*a'.repeat(200)}b`, 'a'.repeat(2000))).toBe(false);
});

test('agrees with the equivalent regular expression', () => {
  const pieces = fc.array(fc.constantFrom('a', 'b', '*', '?', '[ab]', '[!a]'), { maxLength: 7 });
  const agrees = (parts: string[], text: string) => {
    const pattern = parts.join('');
    const regex = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*').replaceAll('!', '^')}$`);
    return matchGlob(pattern, text) === regex.test(text);
  };
  fc.assert(fc.property(pieces, fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 7 }), agrees), {
    seed: 1,
    numRuns: 1000,
  });
});
