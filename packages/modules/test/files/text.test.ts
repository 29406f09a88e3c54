import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unifiedDiff } from '@salt-ts/core/internal';
import { textDiff, toBytes, toText } from '../../src/file/text.js';

const lines = (letters: string) => letters.replace(/./g, '$&\n');

// The answers are Python's difflib's.
test.each([
  ['a new text', '', 'a', '@@ -0,0 +1 @@\n+a\n'],
  ['an emptied text', 'a', '', '@@ -1 +0,0 @@\n-a\n'],
  ['a swap keeps the earlier old line', 'ab', 'ba', '@@ -1,2 +1,2 @@\n+b\n a\n-b\n'],
  [
    'six lines apart share a hunk',
    'x123456x',
    'y123456y',
    `@@ -1,8 +1,8 @@\n-x\n+y\n${'123456'.replace(/./g, ' $&\n')}-x\n+y\n`,
  ],
  [
    'seven apart do not',
    'x1234567x',
    'y1234567y',
    '@@ -1,4 +1,4 @@\n-x\n+y\n 1\n 2\n 3\n@@ -6,4 +6,4 @@\n 5\n 6\n 7\n-x\n+y\n',
  ],
])('diff: %s', (_why, before, after, hunks) => {
  expect(textDiff(lines(before), lines(after))).toBe(`--- \n+++ \n${hunks}`);
});

test('in a long text, a frequent line anchors no match', () => {
  const same = 'a\n'.repeat(200);
  expect(textDiff(`x\n${same}`, `y\n${same}`)).toContain('@@ -1,201 +1,201 @@');
});

test('a diff, applied to the old text, gives the new', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { maxLength: 40, size: 'max' });
  const property = fc.property(text, text, (before, after) => {
    const result: string[] = [];
    let at = 0;
    for (const line of unifiedDiff(before, after).slice(2)) {
      const [, start, length] = /^@@ -(\d+)(?:,(\d+))?/.exec(line) ?? [];
      if (start !== undefined) result.push(...before.slice(at, (at = Number(start) - (length === '0' ? 0 : 1))));
      else if (line[0] !== '+') result.push(...(before[at++] === line.slice(1) ? [] : ['misquoted']));
      if (line[0] === '+' || line[0] === ' ') result.push(line.slice(1));
    }
    expect([...result, ...before.slice(at)]).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any bytes survive being read as text', () => {
  const piece = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: 'binary' }).map((text) => Buffer.from(text)),
  );
  const property = fc.property(fc.array(piece), (pieces) =>
    toBytes(toText(Buffer.concat(pieces))).equals(Buffer.concat(pieces)),
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
