import { dict } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ignoreRules } from '../src/docker/build-context.js';
import { containerSettings } from '../src/docker/container-options.js';
import { containerDrift } from '../src/docker/drift.js';
import { grantTarget, parsePrivileges } from '../src/mysql/grants.js';
import { parseOptionFile } from '../src/mysql/login.js';
import { splitScript } from '../src/mysql/queries.js';
import { isMet, parseRequirement, splitRequirements } from '../src/pip/requirement.js';
import { hashPassword, passwordMatches } from '../src/postgres/passwords.js';
import { parseCsv } from '../src/postgres/psql.js';

test("COPY's CSV is read back whatever the fields hold", () => {
  const field = fc.string({ unit: fc.constantFrom('a', ',', '"', '\n', '\r', 'é') });
  const write = (text: string) => (/[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const property = fc.property(fc.array(fc.tuple(field, field)), (rows) => {
    const csv = [['x', 'y'], ...rows].map((row) => `${row.map(write).join(',')}\n`).join('');
    expect(parseCsv(csv).map((row) => [...row.values()])).toEqual(rows);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['md5', 'scram-sha-256'] as const)('a %s hash matches only its own password', (hashing) => {
  const hash = hashPassword('ann', 'right', hashing);
  const tries = ['right', hash, 'wrong'].map((password) => passwordMatches('ann', password, hashing, hash));
  expect(tries).toEqual([true, true, false]);
});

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

test.each([
  ['Django >= 4, < 5', 'Django', '4.2', true],
  ['django[argon2]==4.*', 'django', '5.0', false],
  ['a~=1.4; python_version > "3"', 'a', '1.10', true],
  ['git+https://host/x.git@v1#egg=thing', 'thing', '1', true],
  ['thing @ https://host/x.zip', 'thing', undefined, false],
  ['/srv/a_b-1.0-py3-none-any.whl', 'a_b', '0.9', false],
  ['git+https://host/x.git', undefined, undefined, false],
])('the requirement %s is of %s', (text, name, version, met) => {
  const requirement = parseRequirement(text);
  expect([requirement.name, isMet(requirement, version)]).toEqual([name, met]);
});

test('requirements are told from options and from each other', () => {
  expect(() => parseRequirement('--index-url=x')).toThrow('cannot start with');
  expect(() => parseRequirement('a=1')).toThrow('no Python requirement');
  expect(splitRequirements(['a>=1, <2,b[x,y], c'])).toEqual(['a>=1, <2', 'b[x,y]', 'c']);
});

test.each([
  ['*.md', 'docs/a.md', false],
  ['**/*.md', 'a.md', true],
  ['/build/', 'build/x/y', true],
  ['*\n!src', 'src/a', false],
])('.dockerignore %j on %s', (rules, path, ignored) => {
  expect(ignoreRules(rules)(path)).toBe(ignored);
});

test.each([
  [{ links: ['db:store', 'cache'] }, { Links: ['/db:/web/store', '/cache:/web/cache'] }],
  [{ cap_add: 'net_admin' }, { CapAdd: ['CAP_NET_ADMIN'] }],
  [{ restart_policy: false }, { RestartPolicy: { Name: '', MaximumRetryCount: 0 } }],
  [{ log_driver: 'local' }, { LogConfig: { Type: 'local', Config: { 'max-size': '1m' } } }],
  [{ mem_swappiness: 50 }, { MemorySwappiness: null }],
])("the engine's spelling of %j is no difference", (options, HostConfig) => {
  expect(containerDrift(containerSettings({ options: dict(options) }), { Config: {}, HostConfig }, {})).toEqual({});
});
