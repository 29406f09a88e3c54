import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { Config } from '@salt-ts/config/internal';
import { dict } from '@salt-ts/core/internal';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePorts, Sandbox } from '../../../test/support/sandbox.js';
import { soon } from '../../../test/support/soon.js';
import ldap from '../src/access/back-ends/ldap.js';

const SLAPD = '/usr/sbin/slapd';
const BASE = 'dc=example,dc=org';

const SLAPD_CONF = `${['core', 'cosine', 'nis'].map((name) => `include /etc/ldap/schema/${name}.schema`).join('\n')}
modulepath /usr/lib/ldap
moduleload back_mdb
TLSCertificateFile @ROOT@/cert.pem
TLSCertificateKeyFile @ROOT@/key.pem
database mdb
suffix "${BASE}"
directory @ROOT@/out
`;

const account = (uid: string, name = uid) =>
  `dn: uid=${name},${BASE}\nobjectClass: account\nobjectClass: simpleSecurityObject\nuid: ${uid}\nuserPassword: ${uid}-pw`;

const ENTRIES = [
  `dn: ${BASE}\nobjectClass: domain\ndc: example`,
  `dn: ou=Groups,${BASE}\nobjectClass: organizationalUnit\nou: Groups`,
  account('fred'),
  account('reader'),
  account('a,b(c)', 'a\\,b(c)'),
  `dn: cn=admins,ou=Groups,${BASE}\nobjectClass: posixGroup\ncn: admins\ngidNumber: 1\nmemberUid: fred`,
  `dn: cn=ops,ou=Groups,${BASE}\nobjectClass: groupOfNames\ncn: ops\nmember: uid=fred,${BASE}`,
].join('\n\n');

const DIRECT = { binddn: `uid={{ username }},${BASE}` };
const SEARCH = { binddn: `uid=reader,${BASE}`, bindpw: 'reader-pw', filter: 'uid={{ username }}' };

describe.skipIf(!fs.existsSync(SLAPD))('on slapd', () => {
  let box: Sandbox;
  let server: ReturnType<typeof spawn>;
  let port = 0;

  async function groupsOf(settings: object, username: string, password = `${username}-pw`) {
    const all = Object.entries({ server: '127.0.0.1', port, basedn: BASE, ...settings });
    const config = new Config(dict(Object.fromEntries(all.map(([key, value]) => [`auth.ldap.${key}`, value]))));
    return (await ldap.auth({ username, password, config, options: new Map() }))?.groups;
  }

  beforeAll(async () => {
    box = new Sandbox({ 'slapd.conf': SLAPD_CONF, entries: `${ENTRIES}\n` });
    const selfSigned = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem';
    execFileSync('openssl', selfSigned.split(' '), { cwd: box.root, stdio: 'pipe' });
    execFileSync(SLAPD, ['-T', 'add', '-f', box.path('slapd.conf'), '-l', box.path('entries')]);
    [port = 0] = await freePorts(1);
    server = spawn(SLAPD, ['-d', '0', '-f', box.path('slapd.conf'), '-h', `ldap://127.0.0.1:${port}`]);
    await soon(() => groupsOf(DIRECT, 'fred'));
  });

  afterAll(async () => {
    if (server.kill()) await once(server, 'close');
    box.remove();
  });

  test.each([
    [DIRECT, 'fred', undefined, ['admins']],
    [DIRECT, 'fred', 'wrong', undefined],
    [DIRECT, 'a,b(c)', undefined, []],
    [SEARCH, 'fred', undefined, ['admins']],
    [SEARCH, 'a,b(c)', undefined, []],
    [SEARCH, 'fred', 'reader-pw', undefined],
    [SEARCH, 'nobody', 'reader-pw', undefined],
    [SEARCH, 'fr*', 'fred-pw', undefined],
    [{ filter: SEARCH.filter, anonymous: true }, 'fred', undefined, ['admins']],
    [{ filter: SEARCH.filter, anonymous: true }, 'fred', 'wrong', undefined],
    [{ ...DIRECT, starttls: true, no_verify: true }, 'fred', undefined, ['admins']],
    [
      {
        ...SEARCH,
        activedirectory: true,
        accountattributename: 'uid',
        persontype: 'account',
        groupclass: 'groupOfNames',
      },
      'fred',
      undefined,
      ['ops'],
    ],
    [
      {
        ...SEARCH,
        freeipa: true,
        accountattributename: 'member',
        group_basedn: BASE,
        group_filter: `(member=uid={{ username }},${BASE})`,
      },
      'fred',
      undefined,
      ['ops'],
    ],
  ])('%j: %s with %s has %j', async (settings, username, password, groups) => {
    expect(await groupsOf(settings, username, password)).toEqual(groups);
  });

  test('an unknown certificate is refused', async () => {
    await expect(groupsOf({ ...DIRECT, starttls: true }, 'fred')).rejects.toThrow('certificate');
  });

  test("a shared account's password proves nothing about a user", async () => {
    await expect(groupsOf({ binddn: SEARCH.binddn }, 'fred', 'reader-pw')).rejects.toThrow('{{ username }}');
  });
});
