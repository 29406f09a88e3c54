import { loggerFrom, toValue } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { judgeSetting, loadConfig, settingsTable, warnOfSettings } from '../src/internal.js';

test.each([
  ['master', 'file_roots', {}, 'works'],
  ['master', 'gitfs_base', 'main', 'works'],
  ['master', 'open_mode', true, 'unsupported'],
  ['master', 'open_mode', false, 'harmless'],
  ['master', 'syndic_master', 'masterofmasters', 'harmless'],
  ['master', 'syndic_master', 'top', 'unsupported'],
  ['master', 'reactor', [{ a: ['b'] }], 'works'],
  ['minion', 'reactor', [{ a: ['b'] }], 'unsupported'],
  ['master', 'sudo_user', 'ops', 'harmless'],
  ['minion', 'multiprocessing', true, 'harmless'],
  ['minion', 'multiprocessing', false, 'differs'],
  ['minion', 'rejected_retry', false, 'differs'],
  ['minion', 'modules_max_memory', -1, 'harmless'],
  ['minion', 'zmq_filtering', true, 'harmless'],
  ['minion', 'constructor', 1, 'own'],
] as const)('on a %s, %s: %j is %s', (role, key, value, status) => {
  expect(judgeSetting(role, key, toValue(value)).status).toBe(status);
});

test.each([
  ['file_root', 'file_roots'],
  ['mastr', 'master'],
  ['Master', 'master'],
  ['auto-accept', 'auto_accept'],
  ['fileserver_backends', 'fileserver_backend'],
  ['gitfs_remtoes', 'gitfs_remotes'],
])('%s is a slip for %s', (key, meant) => {
  expect(judgeSetting('master', key, 1)).toEqual({ status: 'misspelt', note: `did you mean "${meant}"?` });
});

test.each(['roles', 'users', 'env', 'datacenter', 'git_user', 'redis_port', 'web_port', 'mysql.host', 'vault'])(
  "%s is a user's own key",
  (key) => expect(judgeSetting('minion', key, 1).status).toBe('own'),
);

test('no setting has two verdicts for one daemon, and each that does not simply work says why', () => {
  for (const [name, rows] of settingsTable()) {
    const explained = rows.filter(({ status }) => status !== 'works');
    expect([name, explained.every(({ note }) => note)]).toEqual([name, true]);
    for (const role of ['master', 'minion'])
      expect([name, explained.filter(({ of = role }) => of === role).length <= 1]).toEqual([name, true]);
  }
});

test('a daemon passes over no setting in silence, and a command speaks only of those that change a job', async () => {
  const keys = 'id: a\nsudo_user: b\nssl: {a: 1}\npillar_cache: True\nzmq_monitor: True\nmastr: c\nroles: [web]\n';
  const at = folder({ minion: keys });
  const said = async (user: 'minion' | 'call') => {
    const lines: string[] = [];
    const log = loggerFrom((level, text) => lines.push(`${level} ${/"(\w+)"/.exec(text)?.[1]}`));
    await warnOfSettings(await loadConfig('minion', { configDir: at() }), log, user);
    return lines.join(', ');
  };
  expect(await said('minion')).toBe(
    'warning sudo_user, warning ssl, warning pillar_cache, info zmq_monitor, warning mastr',
  );
  expect(await said('call')).toBe('warning sudo_user');
});
