import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Fleet } from './support/fleet.js';
import { launchSalt, QUICK_SALT, SALT_NEWEST_VENV, SALT_VENV } from './support/real-salt.js';

const PATIENCE = { timeout: 90_000, interval: 200 };
const BLOB = randomBytes(2_500_000);
const FILES = {
  'pillar/top.sls': "base: {'*': [own]}",
  'pillar/own.sls': 'own: {greeting: "héllo {{ grains.id }}", ratio: 0.5, ports: {80: web}}',
  'salt/top.sls': "base: {'*': [site]}",
  'salt/blob': BLOB,
  'salt/tree/deep/motd': '{{ pillar.own.greeting }} {{ pillar.own.ratio * 3 }} {{ pillar.own.ports[80] }}',
  'salt/site.sls': `
@ROOT@/out/{{ grains.id }}:
  file.recurse: [source: salt://tree, template: jinja]
@ROOT@/out/{{ grains.id }}.blob:
  file.managed: [source: salt://blob]`,
};

describe.each([
  ['3007.8', 'zeromq', SALT_VENV],
  ['at its newest', 'tcp', SALT_NEWEST_VENV],
])('Salt %s over %s', (_release, transport, venv) => {
  test.runIf(venv)('is served beside our own minion', { timeout: 300_000 }, async () => {
    const fleet = await Fleet.plan({
      files: FILES,
      master: { salt_protocol: true, transport },
      minions: { ours: { transport }, theirs: { ...QUICK_SALT.minion, transport } },
    });
    onTestFinished(() => fleet.stop());
    for (const name of ['master', 'ours']) fleet.launch(name);
    await fleet.waitFor('ours');
    launchSalt(fleet, venv, 'theirs');
    await vi.waitFor(
      async () => expect(await fleet.salt('*', 'test.ping')).toEqual({ ours: true, theirs: true }),
      PATIENCE,
    );

    for (const [id, states] of Object.entries<object>(await fleet.salt('-t', '60', '*', 'state.highstate')))
      expect([id, Object.values(states)]).toMatchObject([id, [{ result: true }, { result: true }]]);
    for (const id of ['ours', 'theirs']) {
      expect(fleet.read(`out/${id}/deep/motd`)).toBe(`héllo ${id} 1.5 web`);
      expect(fs.readFileSync(fleet.path(`out/${id}.blob`)).equals(BLOB)).toBe(true);
    }
    await fleet.tool('salt-cp', '--chunked', 'theirs', fleet.path('salt/blob'), fleet.path('out/copy'));
    expect(fs.readFileSync(fleet.path('out/copy')).equals(BLOB)).toBe(true);

    const versions = JSON.parse((await fleet.tool('salt-run', 'manage.versions', '--out=json')).stdout);
    expect(versions['Runs Salt']).toEqual({ theirs: expect.stringMatching(/^30\d\d\./) });
    expect(versions['Runs salt-ts']).toEqual({ ours: expect.stringMatching(/^\d+\.\d+\.\d+/) });
  });
});
