import { dict, formatError, toPlain } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { loadConfig } from '../src/internal.js';

function load(files, overrides = {}) {
  const at = folder(files);
  return loadConfig('minion', { configDir: at(), overrides: dict(overrides) });
}

test('minion.d, then includes, then flags override the main file', async () => {
  const { opts } = await load(
    {
      minion: 'id: a\nmaster: 127.0.0.1\ninclude: more/*.yml\ngrains: {x: 1, y: 1}\nauth_tries: 1',
      'minion.d/10.conf': 'id: b\ngrains: {y: 2}\nauth_tries: 2',
      'minion.d/ignored.txt': 'master: 127.0.0.9',
      'more/a.yml': 'auth_tries: 3\ninclude: ../minion',
    },
    { id: 'c' },
  );
  expect(toPlain(opts)).toMatchObject({ id: 'c', master: '127.0.0.1', auth_tries: 3 });
  expect(toPlain(opts.get('grains'))).toEqual({ y: 2 });
});

test('files in minion.d merge with each other, lists too, and replace keys of the main file', async () => {
  const { opts } = await load({
    minion: 'id: a\nfile_roots: {base: [/main], old: [/old]}',
    'minion.d/a.conf': 'file_roots: {base: [/a]}',
    'minion.d/b.conf': 'file_roots: {base: [/b, /a], dev: [/d]}\ngrains: {b: 1}\ninclude: ../nested',
    nested: 'grains: {n: 1}',
  });
  expect(toPlain([opts.get('file_roots'), opts.get('grains')])).toEqual([
    { base: ['/a', '/b'], dev: ['/d'] },
    { n: 1 },
  ]);
});

test('saved schedule entries stand beside those of the main file', async () => {
  const config = await load({
    minion: 'id: a\nschedule: {a: {seconds: 1}, b: {seconds: 2}}',
    'minion.d/_schedule.conf': 'schedule: {b: {hours: 3}}',
  });
  expect(toPlain(config.dict('schedule'))).toEqual({ a: { seconds: 1 }, b: { hours: 3 } });
});

test('a log level may be in capitals', async () => {
  expect((await load({ minion: 'id: a\nlog_level: INFO' })).text('log_level')).toBe('info');
});

test('paths go under root_dir once, and those from flags stay', async () => {
  const { opts } = await load({ minion: 'id: a\nroot_dir: /r\ncachedir: /r/c\nlog_file: l' }, { pidfile: '/p' });
  expect(toPlain(opts)).toMatchObject({
    pki_dir: '/r/etc/salt/pki/minion',
    cachedir: '/r/c',
    log_file: '/r/l',
    pidfile: '/p',
  });
});

test('a file saved on Windows reads like any other', async () => {
  const config = await load({ minion: '\ufeffid: 서버1\r\nmaster_port: 1234\r\n' });
  expect([config.text('id'), config.port('master_port')]).toEqual(['서버1', 1234]);
});

test('the id of an earlier run is kept', async () => {
  expect((await load({ minion_id: 'old.example\r\n' })).text('id')).toBe('old.example');
});

test.each([
  ['id: a\nmaster_port: many', /master_port.*number[^]*minion:2:14/],
  ['id: a\ntransport: ws', /zeromq, tcp[^]*minion:2/],
  ['id: a\ngrains: [\n', /minion:[23]/],
  ['just words', /key: value/],
])('the config %j is refused with its place', async (text, message) => {
  expect(await load({ minion: text }).catch(formatError)).toMatch(message);
});
