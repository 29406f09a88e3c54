import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deepCopy, dict, type Dict, equals, mergeValues, toPlain, toValue, traverse } from '../src/internal.js';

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
