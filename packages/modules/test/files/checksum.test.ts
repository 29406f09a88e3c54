import { expect, test } from 'vitest';
import { findChecksum, parseChecksum } from '../../src/file/sources/checksum.js';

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
