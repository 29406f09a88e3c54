import { expect, test } from 'vitest';
import { grantTarget, parsePrivileges } from '../src/mysql/grants.js';
import { parseOptionFile } from '../src/mysql/login.js';
import { splitScript } from '../src/mysql/queries.js';

test.each([
  ["a 'x;\\';'; b;", ["a 'x;\\';'", 'b']],
  ["a; -- it's; here\r\nb # c;\n", ['a', 'b']],
  ['/* a; */ /*!40101 SET x */; 1--1', ['/*!40101 SET x */', '1--1']],
  ['DELIMITER //\nBEGIN a; END//\ndelimiter ;\nb;', ['BEGIN a; END', 'b']],
  ['CREATE TABLE t (\n delimiter text, n int);', ['CREATE TABLE t (\n delimiter text, n int)']],
])('the script %j is split', (script, statements) => {
  expect(splitScript(script)).toEqual(statements);
});

test('MySQL privileges and their targets get one spelling', () => {
  expect(parsePrivileges('all, lock  tables,select (A, `b`)')).toEqual([
    'ALL PRIVILEGES',
    'LOCK TABLES',
    'SELECT (`a`)',
    'SELECT (`b`)',
  ]);
  expect(() => parsePrivileges('select; drop')).toThrow('no MySQL privilege');
  const targets = ['*.*', 'a_b.*', 'a_b.c_d'].map((database) => grantTarget({ database, escape: true }));
  expect(targets).toEqual(['*.*', '`a\\_b`.*', '`a_b`.`c_d`']);
});

test("an option file gives only its client's settings", () => {
  const text = '[client]\r\nuser = ann # me\r\npassword="a#b"\r\n[mysqld]\r\nuser=mysql\r\n';
  expect(Object.fromEntries(parseOptionFile(text, ['client']))).toEqual({ user: 'ann', pass: 'a#b' });
});
