import fs from 'node:fs';
import { expect, test } from 'vitest';
import { formatReport } from '../src/text.js';
import { ROOTS, site } from './support.js';

const config = { parts: ['config'] } as const;

test('names the file and line of each setting, and judges the value that counts', async () => {
  const { verdicts } = site({
    'etc/master': 'timeout: 9\n\norder_masters: true\nsudo_acl: true\nworker_thread: 3\ninclude: more/*.yml\n',
    'etc/master.d/log.conf': '\uFEFF# é\r\nlog_granular_levels: {salt: debug}\r\nsudo_acl: false\r\nsite: é\r\n',
    'etc/more/db.yml': 'mysql.pass: sdb://vault/db\n',
  });
  expect(await verdicts(config)).toEqual([
    'unsupported setting mysql.pass etc/more/db.yml:1',
    'unsupported setting order_masters etc/master:3',
    'warning setting worker_thread etc/master:5',
    'differs setting log_granular_levels etc/master.d/log.conf:2',
    'works setting include etc/master:6',
    'works setting site etc/master.d/log.conf:4',
    'works setting sudo_acl etc/master:4',
    'works setting sudo_acl etc/master.d/log.conf:3',
    'works setting timeout etc/master:1',
  ]);
});

test.each([
  ['master', 'fileserver_backend:\n  - roots\n  - s3fs', 'unsupported back-end fileserver_backend:s3fs', 3],
  ['master', 'ext_pillar:\n  - cmd_yaml: exit 1\n  - vault: {}', 'unsupported back-end ext_pillar:vault', 3],
  ['master', 'ext_pillar:\n  - git:\n    - main ssh://h/r: [passphrase: x]', 'broken setting ext_pillar', 2],
  [
    'master',
    'fileserver_backend: [gitfs]\ngitfs_remotes:\n  - ssh://h/r: [colour: x]',
    'broken setting gitfs_remotes',
    2,
  ],
  ['master', 'event_return:\n  - mysql\n  - kafka', 'unsupported back-end returner:kafka', 3],
  ['master', 'external_auth:\n  pam: {a: [.*]}\n  yubico: {a: [.*]}', 'unsupported back-end external_auth:yubico', 3],
  ['master', 'publisher_acl_blacklist: {groups: [a]}', 'broken setting publisher_acl_blacklist', 1],
  [
    'master',
    'rest_cherrypy:\n  port: 1\n  disable_ssl: true\n  debug: true',
    'unsupported setting rest_cherrypy:debug',
    4,
  ],
  ['master', 'schedule:\n  a:\n    hours: 1\n    function: cloud.map_run', 'unsupported runner cloud.map_run', 4],
  ['master', 'renderer: mako|yaml', 'unsupported renderer mako', 1],
  ['master', 'log_file: udp://loghost:514', 'unsupported setting log_file', 1],
  ['master', 'timeout: 1\nret_port: many', 'broken file master', 2],
  ['master', 'timeout: 1\na: b: c', 'broken file master', 2],
  ['minion', 'master_type: func', 'unsupported setting master_type', 1],
  [
    'minion',
    'beacons:\n  btmp: []\n  mine:\n    - beacon_module: memusage\n    - percent: 9%',
    'unsupported beacon btmp',
    2,
  ],
  ['minion', 'beacons:\n  memusage:\n    - percent: lots', 'broken beacon memusage', 2],
  ['minion', 'schedule:\n  a: {function: zfs.list, hours: 1}', 'unsupported function zfs.list', 2],
  [
    'minion',
    'mine_functions:\n  test.ping: []\n  pools:\n    - mine_function: zfs.list',
    'unsupported function zfs.list',
    4,
  ],
])('%s: %j', async (role, text, verdict, line) => {
  expect(await site({ [`etc/${role}`]: text }).faults(config)).toEqual([`${verdict} etc/${role}:${line}`]);
});

test('reads a roster without rendering it', async () => {
  const { faults, root } = site({
    'etc/master': '',
    'etc/roster': "{% do salt['file.touch']('@ROOT@/ran') %}\nweb:\n  host: a\n  colour: red\n",
  });
  expect(await faults(config)).toEqual(['unsupported argument roster:colour etc/roster:4']);
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});

test('loads no plug-in, and so does not refuse what one may add', async () => {
  const { faults, root } = site({
    'etc/master': `${ROOTS}plugins: [mine.js]\nevent_return: kafka\n`,
    'etc/mine.js': "require('node:fs').writeFileSync('@ROOT@/ran', '')",
    'salt/a.sls': '#!toml\n',
  });
  expect(await faults()).toEqual([
    'unchecked back-end returner:kafka etc/master:4',
    'unchecked renderer toml salt/a.sls:1',
  ]);
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});

test('says which trees it could not read, and shows no password', async () => {
  const { report, faults } = site({
    'etc/master': `fileserver_backend: [roots, gitfs]
gitfs_remotes: ['https://me:hunter2@127.0.0.1:1/r.git']
file_roots:
  base:
    - "@ROOT@/gone"
pillar_roots: {}
ldap_pass: hunter2`,
  });
  expect(await faults()).toEqual([
    'warning setting file_roots etc/master:5',
    'unchecked file gitfs_remotes etc/master:2',
  ]);
  expect(JSON.stringify(await report())).not.toContain('hunter2');
});

test('writes no minion id, and keeps a key from driving the terminal', async () => {
  const { report, root } = site({ 'etc/minion': 'master: 127.0.0.1\n"a\\e[2J\\nb": 1\n' });
  expect(formatReport(await report(), { all: true })).toContain('setting a\\x1b[2J\\nb: ');
  expect(fs.readdirSync(`${root}/etc`)).toEqual(['minion']);
});
