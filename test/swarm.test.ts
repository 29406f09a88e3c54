import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually, run, start } from './support/sandbox.js';

async function swarmOf(count: number, transport: string, master = {}) {
  const files = { 'pillar/top.sls': "base:\n  '*': [own]\n", 'pillar/own.sls': 'name: {{ grains.host }}\n' };
  const fleet = await Fleet.plan({ files, master: { transport, ...master }, minions: {} });
  onTestFinished(() => fleet.stop());
  fleet.launch('master');
  const flags = [`--master=127.0.0.1:${fleet.ports[1]}`, `--transport=${transport}`, `--dir=${fleet.path('swarm')}`];
  const launch = () => {
    const swarm = start('salt-ts', ['swarm', ...flags, `-n${count}`, '--processes=2', '--prefix=s']);
    fleet.daemons.set('swarm', swarm);
    return swarm.seen;
  };
  const ids = Array.from({ length: count }, (_, index) => `s${String(index + 1).padStart(5, '0')}`);
  const each = (value: (id: string) => unknown) => Object.fromEntries(ids.map((id) => [id, value(id)]));
  const connected = (seen: { stdout: string }, now = count) =>
    eventually(() => expect(seen.stdout).toMatch(new RegExp(` ${now} of ${count} connected\n$`)));
  return { fleet, launch, each, connected };
}

describe('salt-ts swarm', { timeout: 180_000 }, () => {
  test('its minions have their own keys, grains and pillar, and change nothing on the host', async () => {
    const { fleet, launch, each, connected } = await swarmOf(20, 'zeromq');
    await connected(launch());
    expect(await fleet.salt('-G', 'swarm:True', 'pillar.get', 'name')).toEqual(each((id) => id));
    expect(new Set(Object.keys(each(String)).map((id) => fleet.read(`swarm/${id}/pki/minion.pub`))).size).toBe(20);
    const refused = await fleet.salt('*', 'cmd.run', `touch ${fleet.path('out/made')}`);
    expect(refused).toEqual(each(() => expect.stringContaining('ERROR')));
    expect(fs.readdirSync(fleet.path('out'))).toEqual([]);

    expect(await fleet.end('swarm', 'SIGINT')).toMatchObject({ code: 0 });
    await connected(launch());
    expect(await fleet.salt('*', 'test.ping')).toEqual(each(() => true));
  });

  test('they wait for their keys, and keep their returns while the master is away', async () => {
    const { fleet, launch, each, connected } = await swarmOf(6, 'tcp', { auto_accept: false });
    const seen = launch();
    await eventually(async () =>
      expect((await fleet.tool('salt-key', '-l', 'pre')).stdout.match(/s\d{5}/g)).toHaveLength(6),
    );
    await fleet.tool('salt-key', '-A', '-y');
    await connected(seen);
    expect(seen.stderr.match(/accept this key/g)).toHaveLength(1);

    const jid = await fleet.publish('-t120', '*', 'test.sleep', '2');
    await fleet.end('master', 'SIGKILL');
    await connected(seen, 0);
    fleet.launch('master');
    await connected(seen);
    await eventually(async () => expect(await fleet.runner('jobs.lookup_jid', jid)).toEqual(each(() => true)));
  });

  test.each([
    [[], '--master must name'],
    [['--master=127.0.0.1', '-n', '1.5'], '--minions must be a whole number'],
    [['--master=127.0.0.1', '--prefix=../x'], '--prefix may hold only'],
  ])('refuses %j', async (args, message) => {
    expect(await run('salt-ts', ['swarm', ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
