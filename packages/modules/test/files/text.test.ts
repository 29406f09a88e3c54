import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unifiedDiff } from '@salt-ts/core/internal';
import { findChecksum, parseChecksum } from '../../src/file/sources/checksum.js';
import { textDiff, toBytes, toText } from '../../src/file/text.js';
import { IniDocument } from '../../src/ini/document.js';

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

const [A, B] = ['a'.repeat(64), 'b'.repeat(64)];

test.each([
  [`sha256=${A}`, 'sha256'],
  [`MD5:${'A'.repeat(32)}`, 'md5'],
  ['1'.repeat(40), 'sha1'],
  [`md5=${A}`, undefined],
  ['abc', undefined],
])('checksum %s is %s', (text, algorithm) => {
  expect(parseChecksum(text)?.algorithm).toBe(algorithm);
});

test.each([
  ['GNU', `${A}  app.tgz.sig\n${B}  app.tgz\n`, B],
  ['binary, with a folder and CRLF', `${A} *other\r\n${B} *dist/app.tgz\r\n`, B],
  ['BSD', `SHA256 (other) = ${A}\nSHA256 (app.tgz) = ${B}\n`, B],
  ['bare', `${A}\n`, A],
  ['a web page', '<html>Not found</html>', undefined],
])('a listing that is %s', (_form, listing, digest) => {
  expect(findChecksum(listing, ['app.tgz'])?.digest).toBe(digest);
});

test.each<[string, string, Record<string, string>, string]>([
  ['keeps blank lines and adds none', '[a]\n\nx=1\n\n\ny=2\n; c\n\n', { x: '2' }, '[a]\nx = 2\n\n\ny = 2\n; c\n'],
  [
    'puts a new option in place of its example',
    '[a]\n#n=0\n;m=0\n## o = 0\n#o=1\nx=1\n',
    { m: '1', n: '2', o: '3' },
    '[a]\nn = 2\n;m=0\no = 3\n#o=1\nx = 1\nm = 1\n',
  ],
  ['moves an option up to its example', '[a]\n#x=0\ny=1\nx=1\n', { x: '3' }, '[a]\nx = 3\ny = 1\n'],
  ['keeps a blank line within a value', '[a]\nx=1\n\n  y=2\n', { z: '3' }, '[a]\nx = 1\n\n  y=2\nz = 3\n'],
  ['does not make a line part of a value', '[a]\n#x=0\n  y=2\n', { x: '3' }, '[a]\n#x=0\n  y = 2\n  x = 3\n'],
])('an INI file %s', (_why, before, settings, after) => {
  const document = new IniDocument(before, '=');
  document.update(new Map([['a', new Map(Object.entries(settings))]]));
  expect(document.format('\n', true)).toBe(after);
});

test('an INI file reads the same after it is written', () => {
  const line = fc.constantFrom(
    '[a]',
    '[b] ; note',
    'k=1',
    'k = 2',
    '  j=3',
    '  more',
    '# c',
    '#k=0',
    '#j=0',
    '',
    'bare',
  );
  const property = fc.property(fc.array(line), (written) => {
    const document = new IniDocument(written.join('\n'), '=');
    expect(new IniDocument(document.format('\r\n', true), '=').toDict()).toEqual(document.toDict());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
