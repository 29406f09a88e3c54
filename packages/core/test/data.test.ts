import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  deepCopy,
  dict,
  type Dict,
  equals,
  matchGlob,
  mergeValues,
  PyRandom,
  toPlain,
  toValue,
  traverse,
  wrapText,
} from '../src/internal.js';

describe('matchGlob', () => {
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
    [`${'*a'.repeat(200)}b`, 'a'.repeat(2000), false],
  ])('case %#', (pattern, text, expected) => {
    expect(matchGlob(pattern, text)).toBe(expected);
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
});

describe('mergeValues', () => {
  const key = fc.constantFrom('a', 'b', '__proto__');
  const dicts = fc
    .dictionary(key, fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.dictionary(key, fc.array(fc.nat(3)))))
    .map((data) => toValue(data as never) as Dict);

  test('changes neither argument, whatever the strategy', () => {
    const strategies = fc.constantFrom('recurse', 'overwrite', 'aggregate', 'list');
    const leavesBoth = (base: Dict, update: Dict, strategy: string, mergeLists: boolean) => {
      const before = deepCopy([base, update]);
      mergeValues(base, update, { strategy, mergeLists });
      return equals([base, update], before);
    };
    fc.assert(fc.property(dicts, dicts, strategies, fc.boolean(), leavesBoth), { seed: 1 });
  });

  test('merging the same update twice is merging it once, and keys keep their order', () => {
    const settles = (base: Dict, update: Dict, mergeLists: boolean) => {
      const once = mergeValues(base, update, { mergeLists });
      expect([...once.keys()]).toEqual([...new Set([...base.keys(), ...update.keys()])]);
      return equals(mergeValues(once, update, { mergeLists }), once);
    };
    fc.assert(fc.property(dicts, dicts, fc.boolean(), settles), { seed: 1 });
  });

  test('names the strategy that was probably meant', () => {
    expect(() => mergeValues(dict(), dict(), { strategy: 'recurs' })).toThrow(
      expect.objectContaining({ diagnostics: [expect.objectContaining({ help: 'did you mean "recurse"?' })] }),
    );
  });
});

test.each([
  ['list:0', 'x'],
  ['list:-1:k', 'v'],
  ['list:k', 'v'],
  ['ports:80', 'http'],
  ['ports:True', 'on'],
  ['nil', null],
  ['nil:deeper', undefined],
  ['list:0:0', undefined],
  ['list:5', undefined],
  ['constructor', undefined],
])('traverse %s', (path, expected) => {
  const data = dict({
    list: ['x', { k: 'v' }],
    ports: new Map<number | boolean, string>([
      [80, 'http'],
      [true, 'on'],
    ]),
    nil: null,
  });
  const found = traverse(data, path);
  expect(found === undefined ? found : toPlain(found)).toBe(expected);
});

test('a seeded generator draws what Python draws', () => {
  expect(new PyRandom(42n).below(1000)).toBe(654);
  expect(new PyRandom(7n).sample([...Array(100).keys()], 3)).toEqual([41, 19, 50]);
});

test('text wraps at spaces and hyphens, and inside a word that is too long', () => {
  expect(wrapText('a well-known unbreakable word', 8)).toEqual(['a well-', 'known un', 'breakabl', 'e word']);
  expect(wrapText('a well-known word', 8, { breakLongWords: false, breakOnHyphens: false })).toEqual([
    'a',
    'well-known',
    'word',
  ]);
});
