import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Fleet } from './support/fleet.js';
import { launchSalt, QUICK_SALT, SALT_NEWEST_VENV, SALT_VENV, saltTool } from './support/real-salt.js';

const IDS = ['db1', 'web1', 'web2'];
const PATIENCE = { timeout: 240_000, interval: 500 };
const FILES = {
  'pillar/top.sls': "base: {'*': [own]}",
  'pillar/own.sls': 'greeting: héllo {{ grains.id }}',
  'salt/top.sls': "base: {'*': [motd]}",
  'salt/motd.sls': `
@ROOT@/out/{{ grains.id }}:
  file.managed: [source: salt://motd.jinja, template: jinja]`,
};

// It takes minutes, most of them in Salt's start-up, so it runs only when asked for.
describe.runIf(process.env.SALT_LONG_TESTS).each([
  ['3007.8', 'zeromq', SALT_VENV],
  ['the newest', 'tcp', SALT_NEWEST_VENV],
])('a fleet of Salt %s over %s', (_release, transport, venv) => {
  test.runIf(venv)('moves over one machine at a time, and back', { timeout: 1_800_000 }, async () => {
    const minion = { ...QUICK_SALT.minion, transport };
    const fleet = await Fleet.plan({
      files: FILES,
      master: { ...QUICK_SALT.master, transport, auto_accept: false },
      minions: Object.fromEntries(IDS.map((id) => [id, minion])),
    });
    onTestFinished(() => fleet.stop());
    let masterIsSalt = true;
    const tool = async (command: string, ...args: string[]) => {
      const all = [...args, '--out=json'];
      const ran = await (masterIsSalt ? saltTool(fleet, venv, command, ...all) : fleet.tool(command, ...all));
      const logs = [...fleet.daemons].map(([name, { seen }]) => `\n${name}: ${seen.stderr.slice(-2000)}`);
      if (!ran.stdout.startsWith('{')) throw new Error(`${command}: ${ran.stdout}${ran.stderr}${logs.join('')}`);
      return JSON.parse(ran.stdout);
    };
    const replace = async (name: string, by: 'Salt' | 'salt-ts') => {
      await fleet.end(name);
      fleet.write(`${name}/etc/${name === 'master' ? name : 'minion'}.d/move.conf`, 'salt_protocol: true');
      if (name === 'master') masterIsSalt = by === 'Salt';
      return by === 'Salt' ? launchSalt(fleet, venv, name) : fleet.launch(name);
    };
    const expectHighstate = async (step: string) => {
      const pinged = Object.fromEntries(IDS.map((id) => [id, true]));
      await vi.waitFor(
        async () => expect([step, await tool('salt', '--static', '*', 'test.ping')]).toEqual([step, pinged]),
        PATIENCE,
      );
      fleet.write('salt/motd.jinja', `${step}: {{ pillar.greeting }}`);
      const returns = await tool('salt', '--static', '-t', '60', '*', 'state.highstate');
      for (const id of IDS) {
        expect([step, id, Object.values(returns[id])]).toMatchObject([step, id, [{ result: true }]]);
        expect(fleet.read(`out/${id}`)).toBe(`${step}: héllo ${id}`);
      }
      const keys = { minions: IDS, minions_pre: [], minions_rejected: [], minions_denied: [] };
      expect([step, await tool('salt-key', '-L')]).toEqual([step, keys]);
    };
    const saltsKeys = () =>
      ['master.pem', 'master.pub', ...IDS.map((id) => `minions/${id}`)].map((name) =>
        fs.readFileSync(fleet.path(`master/etc/salt/pki/master/${name}`)),
      );

    for (const name of ['master', ...IDS]) launchSalt(fleet, venv, name);
    await vi.waitFor(async () => expect((await tool('salt-key', '-L')).minions_pre).toEqual(IDS), PATIENCE);
    await saltTool(fleet, venv, 'salt-key', '-A', '-y');
    await expectHighstate('all Salt');
    const before = saltsKeys();

    await replace('master', 'salt-ts');
    await expectHighstate('our master');
    const { web1: pinned } = await tool('salt', '-t', '60', 'web1', 'key.finger_master');
    expect((await tool('salt-key', '-F')).local['master.pub']).toBe(pinned);
    await replace('master', 'Salt');
    await expectHighstate("Salt's master again");
    await replace('master', 'salt-ts');

    for (const [index, id] of IDS.entries()) {
      await replace(id, 'salt-ts');
      await expectHighstate(`our agent on ${id}`);
      const versions = await tool('salt-run', 'manage.versions');
      expect(Object.keys(versions['Runs salt-ts'])).toEqual(IDS.slice(0, index + 1));
      expect(Object.keys(versions['Runs Salt'] ?? {})).toEqual(IDS.slice(index + 1));
    }
    expect(saltsKeys()).toEqual(before);

    for (const name of ['master', ...IDS]) await replace(name, 'Salt');
    await expectHighstate('all Salt again');
  });
});
