import os from 'node:os';
import { bind, userStateSpecs } from '@salt-ts/catalog/internal';
import { dict } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { hashPassword, withLock } from '../src/accounts/shadow.js';
import { planUser, type UserFacts } from '../src/accounts/user-plan.js';
import { parseGecos } from '../src/accounts/users.js';
import { lookupGroup, lookupUser } from '../src/host/accounts.js';
import { verdict } from './plans.js';

const ANN: UserFacts = {
  user: {
    name: 'ann',
    passwd: 'x',
    uid: 5,
    gid: 5,
    home: '/h',
    shell: '/bin/sh',
    groups: ['adm', 'ann'],
    ...parseGecos('Ann,7'),
  },
  shadow: { name: 'ann', passwd: '!old', lstchg: 1, min: 0, max: 9, warn: 7, inact: -1, expire: -1 },
  knownGroups: [],
  currentPrimary: 'ann',
  wantedPrimary: undefined,
  homeExists: true,
  hash: undefined,
};

test.each([
  [{}, {}, true],
  [{ groups: ['ann', 'adm'] }, { knownGroups: ['ann', 'adm'] }, true],
  [{ groups: [] }, {}, { modify: new Map([['groups', ['--groups', '']]]) }],
  [
    { optional_groups: ['ops'], remove_groups: false },
    { knownGroups: ['ops'] },
    { modify: new Map([['groups', ['--groups', 'adm,ops']]]) },
  ],
  [{ workphone: 1 }, {}, { modify: new Map([['workphone', ['--comment', 'Ann,7,1']]]) }],
  [{ gid: 'ops' }, { wantedPrimary: { name: 'ops', gid: 6 } }, false],
  [{ password_lock: true }, { hash: 'old' }, true],
  [{ password_lock: true }, { hash: 'new' }, { hash: '!new' }],
  [{ enforce_password: false }, { hash: 'new' }, true],
  [{ expire: '1970-01-11', maxdays: 9 }, {}, { ageing: new Map([['expire', 10]]) }],
])('a user who should have %j, given %j', (keywords, facts, expected) => {
  const { args } = bind(userStateSpecs.present, ['ann'], dict(keywords));
  expect({ verdict: verdict(planUser(args, { ...ANN, ...facts })) }).toMatchObject({ verdict: expected });
});

test('unlocking never leaves an account with no password', () => {
  expect(['!', '!!', '!!x'].map((hash) => withLock(hash, false))).toEqual(['!', '!!', 'x']);
});

test('a password is hashed as crypt(3) does', async () => {
  expect(await hashPassword('Hello world!', '$5$saltstring')).toBe(
    '$5$saltstring$5B8vYYiY.CVt1RlTTf8KbXBH3hsxY/GNooZaBBGWEc5',
  );
});

test('accounts are found by name and by id', () => {
  const { username, uid } = os.userInfo();
  expect([lookupUser(username)?.uid, lookupUser(uid)?.name, lookupGroup(0)?.name]).toEqual([uid, username, 'root']);
  expect(['no-such-user', '--help', ''].map(lookupUser)).toEqual([undefined, undefined, undefined]);
});
