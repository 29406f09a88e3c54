import { expect, test } from 'vitest';
import { wrapText } from '../src/internal.js';

test('text wraps at spaces and hyphens, and inside a word that is too long', () => {
  expect(wrapText('a well-known unbreakable word', 8)).toEqual(['a well-', 'known un', 'breakabl', 'e word']);
  expect(wrapText('a well-known word', 8, { breakLongWords: false, breakOnHyphens: false })).toEqual([
    'a',
    'well-known',
    'word',
  ]);
});
