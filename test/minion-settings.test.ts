import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually, masterless } from './support/sandbox.js';

test('global_state_conditions hold back the states that they name', async () => {
  const box = masterless(
    { 'salt/a.sls': 'a: test.succeed_with_changes\n@ROOT@/out/f: {file.managed: [contents: x]}' },
    { global_state_conditions: { '*': ['minion*'], file: 'G@os:None' } },
  );
  expect(Object.values(await box.call('state.apply', 'a'))).toMatchObject([{ result: true }, { result: null }]);
  expect(fs.readdirSync(box.path('out'))).toEqual([]);
});

test('salt-call warns of a setting that would have changed the job', async () => {
  const { stderr } = await masterless({}, { sudo_user: 'nobody', ssl: { a: 1 } }).saltCall('test.ping');
  expect(stderr.trim()).toMatch(/^\[WARNING \] the setting "sudo_user" is not supported, and has no effect: .*$/);
});

test('salt-call does not take the name of a function for a master', async () => {
  const { code, stderr } = await masterless({}, { file_client: 'remote', master_type: 'func' }).saltCall('test.ping');
  expect([code, stderr]).toEqual([1, expect.stringContaining('"master_type" must be one of')]);
});

test('a daemon warns of its settings, keeps a blackout, pushes no linked folder and gives up its key', async () => {
  const fleet = await Fleet.start({
    files: { 'pillar/top.sls': "base: {'*': [p]}", 'pillar/p.sls': '', 'out/d/f': 'x' },
    master: { file_recv: true },
    minions: { web1: { open_mode: true, modules_max_memory: -1 } },
  });
  onTestFinished(() => fleet.stop());
  expect(fleet.logOf('web1').match(/"\w+" is not supported/g)).toEqual(['"open_mode" is not supported']);

  fleet.write('pillar/p.sls', 'minion_blackout: True\nminion_blackout_whitelist: [test.echo]');
  await fleet.salt('web1', 'saltutil.refresh_pillar');
  expect((await fleet.salt('web1', 'file.touch', fleet.path('out/t'))).web1).toMatch(/blackout mode/);
  expect(fs.existsSync(fleet.path('out/t'))).toBe(false);
  expect(await fleet.salt('web1', 'test.echo', 'a')).toEqual({ web1: 'a' });
  fleet.write('pillar/p.sls', '');
  await fleet.salt('web1', 'saltutil.refresh_pillar');

  expect(await fleet.salt('web1', 'saltutil.refresh_beacons')).toEqual({ web1: true });

  fs.symlinkSync('.', fleet.path('out/d/loop'));
  expect(await fleet.salt('web1', 'cp.push_dir', fleet.path('out/d'), 'upload_path=/d')).toEqual({ web1: true });
  expect(fs.readdirSync(fleet.path('master/var/cache/salt/master/minions/web1/files/d'))).toEqual(['f']);

  await fleet.end('web1');
  expect((await fleet.saltCall('web1', 'saltutil.revoke_auth')).stdout).toBe('local:\n    True\n');
  await eventually(() => expect(fs.readdirSync(fleet.path('master/etc/salt/pki/master/minions'))).toEqual([]));
});

test('a grain that the config overrides holds for the job that sets it, with a warning', async () => {
  const sls = 'b: {grains.list_present: [name: roles, value: b]}\nc: {grains.list_present: [name: roles, value: c]}';
  const box = masterless({ 'salt/a.sls': sls }, { grains: { roles: ['a'] } });
  expect((await box.saltCall('state.apply', 'a')).stderr).toContain('the config sets the grain roles too');
  expect(box.read('minion1/etc/grains')).toBe('roles:\n- a\n- b\n- c\n');
  expect(await box.call('grains.get', 'roles')).toEqual(['a']);
});
