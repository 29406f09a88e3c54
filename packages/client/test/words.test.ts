import { toPlain } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { jobFromWords } from '../src/internal.js';

const options = { noParse: ['v,w'], separator: ',' };

test.each([
  ['a.b', ['1', 'x,y', 'k=[1]', 'v=1.10'], [1, 'x,y', { __kwarg__: true, k: [1], v: '1.10' }]],
  ['a.b,c.d', [], [[], []]],
  ['a.b,c.d', [','], [[], []]],
  ['a.b,c.d', ['1,2'], [[1], [2]]],
  ['a.b,c.d,e.f', ['1', '2,', '', ',k=3'], [[1, 2], [''], [{ __kwarg__: true, k: 3 }]]],
])('%s %j', (name, words, arg) => {
  expect(toPlain(jobFromWords(name, words, options).arg)).toEqual(arg);
});

test('several functions need as many lists of arguments', () => {
  expect(() => jobFromWords('a.b,c.d', ['1'], options)).toThrow('2 functions');
});
