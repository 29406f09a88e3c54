// Our minion under a real Salt master.
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Fleet } from './support/fleet.js';
import { launchSalt, QUICK_SALT, SALT_NEWEST_VENV, SALT_VENV, saltTool } from './support/real-salt.js';

vi.setConfig({ testTimeout: 400_000, hookTimeout: 400_000 });

const PATIENCE = { timeout: 240_000, interval: 200 };
const LARGE = randomBytes(2_300_000);
const PKI = 'web/etc/salt/pki/minion';
const MINION = { salt_protocol: true, log_level: 'info', recon_default: 200, recon_max: 500, grains: { role: 'web' } };
const FILES = {
  'pillar/top.sls': "base: {'*': [site]}",
  'pillar/site.sls': 'greeting: hello {{ grains.role }}',
  'salt/top.sls': "base: {'*': [site]}",
  'salt/site.sls': `
@ROOT@/out/motd: {file.managed: [{source: 'salt://motd'}, {template: jinja}]}
@ROOT@/out/tree: {file.recurse: [{source: 'salt://tree'}, {include_empty: true}]}`,
  'salt/motd': '{{ pillar.greeting }}\n',
  'salt/tree/large': LARGE,
  'salt/tree/empty': '',
  'salt/extra.sls': '@ROOT@/out/extra: {file.managed: [{contents: classified}]}',
  classify: 'echo "classes: [extra]"',
};

const digest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

const RELEASES = [
  { release: '3007.8', venv: SALT_VENV, transport: 'zeromq', master: { zmq_filtering: true, unique_jid: true } },
  { release: 'newest', venv: SALT_NEWEST_VENV, transport: 'tcp', master: { hash_type: 'sha512' } },
];

describe.each(RELEASES.filter(({ venv }) => venv))('Salt $release over $transport', ({ venv, transport, master }) => {
  let fleet: Fleet;
  const tool = (command: string, ...args: string[]) => saltTool(fleet, venv, command, ...args);
  const salt = async (...args: string[]) =>
    JSON.parse((await tool('salt', '--static', '--out=json', '-t', '30', ...args)).stdout);
  const call = async (...args: string[]) =>
    JSON.parse((await fleet.saltCall('web', '--out=json', ...args)).stdout).local;
  /** Does `change`, and waits until the minion has connected once more. */
  const reconnecting = async (change: () => unknown) => {
    const before = fleet.logOf('web').length;
    await change();
    await vi.waitFor(() => expect(fleet.logOf('web').slice(before)).toContain('connected to the master'), PATIENCE);
  };

  beforeAll(async () => {
    fleet = await Fleet.plan({ files: FILES, minions: { web: { ...MINION, transport } } });
    const [publish_port, ret_port] = fleet.ports;
    fleet.configure('master', 'master', {
      ...QUICK_SALT.master,
      ...master,
      publish_port,
      ret_port,
      transport,
      auto_accept: true,
      // Salt looks this often for a call to change the fleet's key.
      loop_interval: 1,
      event_return: 'rawfile_json',
      'rawfile_json.filename': fleet.path('out/events'),
      file_buffer_size: 700_000,
      master_tops: { ext_nodes: `sh ${fleet.path('classify')}` },
    });
    launchSalt(fleet, venv, 'master');
    await reconnecting(() => fleet.launch('web'));
  });
  afterAll(() => fleet.stop());

  test('a highstate gets its pillar, its files and the SLS of master_tops', async () => {
    const { web } = await salt('-G', 'role:web', 'state.apply');
    expect(Object.values(web)).toMatchObject([{ result: true }, { result: true }, { result: true }]);
    expect(fleet.read('out/motd')).toBe('hello web\n');
    expect(fleet.read('out/extra')).toBe('classified\n');
    expect(fleet.read('out/tree/empty')).toBe('');
    expect(digest(fs.readFileSync(fleet.path('out/tree/large')))).toBe(digest(LARGE));
  });

  test('a job of several functions gives the status of each', async () => {
    await salt('web', 'test.ping,test.retcode', ',3');
    const statuses = '"retcode": {"test.ping": 0, "test.retcode": 3}';
    await vi.waitFor(() => expect(fleet.read('out/events')).toContain(statuses), PATIENCE);
  });

  test('salt-call shares the mine, within its access rules', async () => {
    await call('mine.send', 'open', 'mine_function=test.ping');
    await call('mine.send', 'closed', 'mine_function=test.ping', 'allow_tgt=db');
    expect(await call('mine.get', '*', 'open,closed')).toEqual({ open: { web: true } });
    await call('mine.flush');
    expect(await call('mine.get', '*', 'open')).toEqual({});
  });

  test.runIf(process.env.SALT_LONG_TESTS)(
    'a job that outlives the daemon returns once, under its own name',
    async () => {
      const [started, go] = [fleet.path('out/started'), fleet.path('out/go')];
      const script = `touch ${started}; until test -e ${go}; do sleep 0.1; done; echo survived`;
      const jid = /\d{20}\S*/.exec((await tool('salt', '--async', 'web', 'cmd.run', script)).stdout)?.[0];
      await vi.waitFor(() => expect(fs.existsSync(started)).toBe(true), PATIENCE);
      // The job keeps the daemon's output open, so only the process itself can be waited for.
      const { child } = fleet.daemons.get('web')!;
      child.kill('SIGKILL');
      await once(child, 'exit');
      fleet.launch('web');
      await vi.waitFor(() => expect(fleet.logOf('web')).toContain('connected to the master'), PATIENCE);
      fs.writeFileSync(go, '');
      const returns = () =>
        fleet
          .read('out/events')
          .split('\n')
          .filter((line) => line.includes(`${jid}/ret/web`));
      await vi.waitFor(() => expect(returns()).not.toEqual([]), PATIENCE);
      await salt('web', 'test.sleep', '1');
      expect(returns().map((line) => JSON.parse(line).data)).toMatchObject([{ fun: 'cmd.run', return: 'survived' }]);
    },
  );

  test.runIf(process.env.SALT_LONG_TESTS)("jobs go on after the fleet's key has changed", async () => {
    const keys = 'master/etc/salt/pki/master/minions';
    const keyLogged = () => fleet.logOf('web').includes('signing in again');
    fleet.write(`${keys}/gone`, fleet.read(`${keys}/web`));
    await tool('salt-key', '-y', '-d', 'gone');
    await vi.waitFor(async () => {
      expect(await salt('web', 'test.ping')).toEqual({ web: true });
      expect(keyLogged()).toBe(true);
    }, PATIENCE);
  });

  test.runIf(process.env.SALT_LONG_TESTS)(
    'the minion follows the master to salt-ts, and goes back only when told to',
    async () => {
      const config = fleet.read('master/etc/master');
      await fleet.end('master');
      const ours = config.replace(/^(master_tops|auto_accept|event_return):.*\n/gm, '');
      fleet.write('master/etc/master', `${ours}salt_protocol: true\n`);
      await reconnecting(() => fleet.launch('master'));
      await fleet.waitFor('web');
      expect(fs.readdirSync(fleet.path(`${PKI}/native`))).toContain('minion_master.pub');

      await fleet.end('master');
      launchSalt(fleet, venv, 'master');
      await vi.waitFor(() => expect(fleet.logOf('web')).toContain("will not fall back to Salt's protocol"), PATIENCE);
      await reconnecting(() => fs.rmSync(fleet.path(`${PKI}/native/minion_master.pub`)));
      expect(await salt('web', 'pillar.get', 'greeting')).toEqual({ web: 'hello web' });
    },
  );
});

test.for([
  { transport: 'zeromq', salt_protocol: false },
  { transport: 'tcp', salt_protocol: false },
  { transport: 'tcp', salt_protocol: true },
])('a new minion speaks our protocol to our master with %o, and makes no RSA key', async (master) => {
  const fleet = await Fleet.start({ master, minions: { web: { ...MINION, transport: master.transport } } });
  onTestFinished(() => fleet.stop());
  expect(fleet.read(`${PKI}/minion.pem`)).toContain('BEGIN PRIVATE KEY');
  expect(fs.existsSync(fleet.path(`${PKI}/rsa/minion.pem`))).toBe(false);
});
