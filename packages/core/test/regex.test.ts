import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileRegex, escapeRegex, RegexFlag, SaltError } from '../src/internal.js';

// The answers are those of Python 3.11's `re.sub(pattern, r'<\g<0>>', text)`.
test.each([
  ['a$', 'a\na\n', 'a\n<a>\n'],
  ['(?m)^a$', 'a\r\na\n', 'a\r\n<a>\n'],
  ['a.b', 'a\rb a\nb', '<a\rb> a\nb'],
  ['(?s)a.b', 'a\nb', '<a\nb>'],
  ['\\Aa|b\\Z', 'ab\nab', '<a>b\na<b>'],
  ['\\w+', 'naïve 서울_1', '<naïve> <서울_1>'],
  ['(?a)\\w+', 'naïve', '<na>ï<ve>'],
  ['\\d', '1\u0663', '<1><\u0663>'],
  ['\\bé', 'é aé', '<é> aé'],
  ['[^\\W\\d]+', 'é1_ b', '<é>1<_> <b>'],
  ['\\s', '\u001c\ufeff\u00a0', '<\u001c>\ufeff<\u00a0>'],
  ['(?i)\u00c9', 'é', '<é>'],
  ['(?i:a)b', 'Ab AB', '<Ab> AB'],
  ['(?i)a(?-i:b)', 'Ab AB', '<Ab> AB'],
  ['(?x) a \\  b # note', 'a b', '<a b>'],
  ['(?x)[ #]', ' #', '< ><#>'],
  ['(?P<q>.)(?P=q)', 'aab', '<aa>b'],
  ['a{,2}', 'aaa', '<aa><a><>'],
  ['a{x}|{', 'a{x} {', '<a{x}> <{>'],
  ['[]a-]+', ']a-b', '<]a->b'],
  ['\\-\\_\\#', '-_#', '<-_#>'],
  ['\\x41\\101\\u0041', 'AAA', '<AAA>'],
  ['x*', 'axb', '<>a<x><>b<>'],
  ['.*?', 'ab', '<><a><><b><>'],
  ['', '😀a', '<>😀<>a<>'],
  ['(a*)?b', 'b', '<b>'],
  ['(?>a*)a', 'aaa', 'aaa'],
  ['a++b', 'aab', '<aab>'],
  ['(?<=a)b(?!c)', 'ab abc', 'a<b> abc'],
  ['a(?#note)+', 'aa', '<aa>'],
])('%j in %j', (pattern, text, marked) => {
  expect(compileRegex(pattern).sub('<\\g<0>>', text)).toBe(marked);
});

test.each([
  ['\\2\\1', 'a'],
  ['\\g<n>0\\g<1>', 'a0a'],
  ['$1$&', '$1$&'],
  ['\\n\\\\\\.\\101', '\n\\\\.A'],
])('the replacement %j', (template, expected) => {
  expect(compileRegex('(?P<n>a)(x)?').sub(template, 'a')).toBe(expected);
});

test("the methods have Python's shapes", () => {
  const regex = compileRegex('^(?P<key>\\w)=(\\d)?', RegexFlag.MULTILINE);
  const text = 'a=1\nb=';
  expect(regex.findall(text).map((found) => [...(found as string[])])).toEqual([
    ['a', '1'],
    ['b', ''],
  ]);
  expect(regex.split(text)).toEqual(['', 'a', '1', '\n', 'b', null, '']);
  expect(regex.subn((match) => `\\1${match.group('key')}`, text, 1)).toEqual(['\\1a\nb=', 1]);
  expect([regex.search(text, 1)?.span('key'), regex.match(text, 1), regex.fullmatch(text)]).toEqual([
    [4, 5],
    null,
    null,
  ]);
});

test.each([
  ['a(b', 'never closed at position 1'],
  ['a)', 'closes nothing at position 1'],
  ['[z-a]', 'range is not valid at position 1'],
  ['a**', 'nothing to repeat at position 2'],
  ['\\q', 'not a valid escape at position 0'],
  ['(a)\\2', 'no earlier group at position 3'],
  ['(a)?(?(1)b|c)', 'conditional groups are not supported'],
  ['('.repeat(9999), 'nested more than'],
])('a bad pattern is refused with $1', (pattern, message) => {
  expect(() => compileRegex(pattern)).toThrow(message);
});

test('an escaped text matches itself, also in verbose mode', () => {
  const matchesItself = (text: string) => compileRegex(escapeRegex(text), RegexFlag.VERBOSE).fullmatch(text) !== null;
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary-ascii' }), fc.string({ unit: 'grapheme' })), matchesItself),
    { seed: 1 },
  );
});

test('any pattern either runs or is refused with a diagnostic', () => {
  const piece = fc.constantFrom(...Array.from('()[]{}|*+?^$\\.-,:=!<>#1aPwWb é'), '(?', '(?P<n>', '(?i:', '(?<=');
  const runsOrIsRefused = (pieces: string[]) => {
    try {
      return typeof compileRegex(pieces.join('')).sub('', 'aé 1\n') === 'string';
    } catch (error) {
      return error instanceof SaltError;
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 8 }), runsOrIsRefused), { seed: 1, numRuns: 2000 });
});
