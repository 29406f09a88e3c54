import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Fleet } from './support/fleet.js';
import { launchSalt, QUICK_SALT, SALT_NEWEST_VENV, SALT_VENV } from './support/real-salt.js';

const PATIENCE = { timeout: 90_000, interval: 200 };
const BLOB = randomBytes(2_500_000);
const PASSING = { site: { name: 'north', key: 'kept' }, pass_to_ext_pillars: ['site:name'] };
const FILES = {
  'pillar/top.sls': "base: {'*': [own]}",
  'pillar/own.sls': 'own: {greeting: "héllo {{ grains.id }}", ratio: 0.5, ports: {80: web}}',
  'salt/top.sls': "base: {'*': [site]}",
  'salt/blob': BLOB,
  'salt/tree/deep/motd':
    '{{ pillar.own.greeting }} {{ pillar.own.ratio * 3 }} {{ pillar.own.ports[80] }} {{ pillar.site|json }}',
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
      master: { salt_protocol: true, transport, ext_pillar: [{ extra_minion_data_in_pillar: { include: ['site'] } }] },
      minions: { ours: { ...PASSING, transport }, theirs: { ...QUICK_SALT.minion, ...PASSING, transport } },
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
      expect(fleet.read(`out/${id}/deep/motd`)).toBe(`héllo ${id} 1.5 web {"name": "north"}`);
      expect(fs.readFileSync(fleet.path(`out/${id}.blob`)).equals(BLOB)).toBe(true);
    }
    await fleet.tool('salt-cp', '--chunked', 'theirs', fleet.path('salt/blob'), fleet.path('out/copy'));
    expect(fs.readFileSync(fleet.path('out/copy')).equals(BLOB)).toBe(true);

    const versions = await fleet.runner('manage.versions');
    expect(versions['Runs Salt']).toEqual({ theirs: expect.stringMatching(/^30\d\d\./) });
    expect(versions['Runs salt-ts']).toEqual({ ours: expect.stringMatching(/^\d+\.\d+\.\d+/) });
  });
});

test.runIf(SALT_VENV && process.env.SALT_LONG_TESTS)(
  "a job that fits only our minion never reaches Salt's",
  { timeout: 300_000 },
  async () => {
    // At this level Salt's minion logs each publication that it decrypts, be it for another.
    const theirs = { ...QUICK_SALT.minion, log_level: 'trace', grains: { side: 'theirs', ipv4: ['192.0.2.2'] } };
    const fleet = await Fleet.plan({
      files: { 'pillar/top.sls': "base: {'*': [own]}", 'pillar/own.sls': 'side: {{ grains.side }}' },
      master: { salt_protocol: true, minion_data_cache: false, nodegroups: { ours: 'G@side:ours', all: 'I@side:*' } },
      minions: {
        ours: { grains: { side: 'ours', ipv4: ['192.0.2.1'] } },
        theirs,
        barred: { ...theirs, disable_modules: ['match'] },
      },
    });
    onTestFinished(() => fleet.stop());
    for (const name of ['master', 'ours']) fleet.launch(name);
    await fleet.waitFor('ours');
    const daemons = ['theirs', 'barred'].map((id) => launchSalt(fleet, SALT_VENV, id));
    const all = (value: unknown) => ({ ours: value, theirs: value, barred: value });
    await vi.waitFor(async () => expect(await fleet.salt('*', 'test.ping')).toEqual(all(true)), PATIENCE);

    const targets = [
      ['-G', 'side:ours', 'side:*'],
      ['-I', 'side:ours', 'side:*'],
      ['-S', '192.0.2.1', '192.0.2.0/24'],
      ['-C', '* and not P@side:th.*', 'ours or J@side:th.*'],
      ['-N', 'ours', 'all'],
    ] as const;
    const echo = (flag: string, target: string, text: string) =>
      fleet.salt('-t', '60', flag, target, 'test.echo', text);
    expect(await Promise.all(targets.map(([flag, narrow]) => echo(flag, narrow, 'for-ours')))).toEqual(
      targets.map(() => ({ ours: 'for-ours' })),
    );
    expect(await Promise.all(targets.map(([flag, , wide]) => echo(flag, wide, 'for-all')))).toEqual(
      targets.map(() => all('for-all')),
    );
    for (const { seen } of daemons) expect(new Set(seen.stderr.match(/for-(ours|all)/g))).toEqual(new Set(['for-all']));
  },
);
