import { generateKeyPairSync, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { Fleet } from './support/fleet.js';
import { launchSalt, QUICK_SALT, SALT_NEWEST_VENV, SALT_VENV, startSalt } from './support/real-salt.js';

const PATIENCE = { timeout: 120_000, interval: 500 };
const newKeys = () =>
  generateKeyPairSync('rsa', {
    modulusLength: 2048,
    privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  });
const [SIGNER, MINION] = [newKeys(), newKeys()];
const FILES = {
  // Over tcp, Salt 3007.8 can hang at a restart of its master if it has made its key in this same run.
  'm/etc/salt/pki/minion/minion.pem': MINION.privateKey,
  'm/etc/salt/pki/minion/minion.pub': MINION.publicKey,
  'master/etc/salt/pki/master/master_sign.pem': SIGNER.privateKey,
  'm/etc/salt/pki/minion/master_sign.pub': SIGNER.publicKey,
  'salt/greet.sls': 'greet: {local.cmd.run: [tgt: "{{ data.id }}", arg: [touch @ROOT@/out/greeted]]}',
  'salt/_modules/own.py': 'def hello():\n    return "from the tree"\n',
};
const releases = [
  ['3007.8', 'tcp', SALT_VENV],
  ['at its newest', 'zeromq', SALT_NEWEST_VENV],
] as const;

for (const [release, transport, venv] of releases)
  describe.runIf(venv && process.env.SALT_LONG_TESTS)(
    `a minion of Salt ${release} over ${transport}`,
    { timeout: 300_000 },
    () => {
      let fleet: Fleet;
      const salt = async (...args: string[]) => (await fleet.salt('-t', '60', 'm', ...args)).m;
      const answers = () => vi.waitFor(async () => expect(await salt('test.ping')).toBe(true), PATIENCE);
      const begin = async (...args: string[]) => {
        const jid = await fleet.publish('m', ...args);
        await reaches(jid, 'running');
        return jid;
      };
      const reaches = (jid: string, status: string) =>
        vi.waitFor(
          async () => expect(JSON.stringify(await fleet.runner('jobs.status', jid))).toMatch(status),
          PATIENCE,
        );

      beforeAll(async () => {
        fleet = await Fleet.plan({
          files: FILES,
          master: {
            salt_protocol: true,
            transport,
            file_recv: true,
            master_sign_pubkey: true,
            publish_signing_algorithm: 'PKCS1v15-SHA224',
            reactor: [{ 'salt/minion/*/start': ['salt://greet.sls'] }],
          },
          minions: {
            m: {
              ...QUICK_SALT.minion,
              transport,
              zmq_filtering: true,
              max_event_size: 2 ** 24,
              verify_master_pubkey_sign: true,
              encryption_algorithm: 'OAEP-SHA224',
              signing_algorithm: 'PKCS1v15-SHA224',
              grains: { role: 'web' },
              mine_functions: { 'test.echo': ['mined'] },
            },
          },
        });
        fleet.launch('master');
        launchSalt(fleet, venv, 'm');
        await answers();
      }, 300_000);
      afterAll(() => fleet?.stop());

      test('a reaction to its start reaches it', async () => {
        await vi.waitFor(() => expect(fs.existsSync(fleet.path('out/greeted'))).toBe(true), PATIENCE);
      });

      test("it loads the tree's modules, and its salt-call is served", async () => {
        expect(await salt('saltutil.sync_modules')).toEqual(['modules.own']);
        const { stdout } = await startSalt(venv, 'salt-call', ['-c', fleet.path('m/etc'), 'own.hello']).ended;
        expect(stdout).toContain('from the tree');
      });

      test.each([0, 262_144, 600_000])('it pushes a file of %i bytes', async (size) => {
        const [path, bytes] = [fleet.path(`out/pushed${size}`), randomBytes(size)];
        fs.writeFileSync(path, bytes);
        expect(await salt('cp.push', path)).toBe(true);
        expect(fs.readFileSync(fleet.path(`master/var/cache/salt/master/minions/m/files${path}`)).equals(bytes)).toBe(
          true,
        );
      });

      test('a large return and a long job come back', async () => {
        expect(await salt('cmd.run', 'head -c 6000000 /dev/zero | tr "\\0" x', 'python_shell=True')).toHaveLength(
          6_000_000,
        );
        expect(await fleet.salt('m', 'test.sleep', '20')).toEqual({ m: true });
      });

      test('a job outlives a restart of the master, and one that is killed is reported', async () => {
        const kept = await begin(
          'cmd.run',
          `until [ -e ${fleet.path('out/go')} ]; do sleep 1; done; echo through`,
          'python_shell=True',
        );
        const killed = await begin('test.sleep', '600');
        // Over tcp, Salt 3007.8 spins for good if it redials a master that is still dying.
        await fleet.end('master', transport === 'tcp' ? 'SIGTERM' : 'SIGKILL');
        fleet.launch('master');
        await answers();
        fleet.write('out/go', '');
        process.kill((await salt('saltutil.find_job', killed)).pid, 'SIGKILL');
        await vi.waitFor(
          async () => expect(await fleet.runner('jobs.lookup_jid', kept)).toEqual({ m: 'through' }),
          PATIENCE,
        );
        await reaches(killed, 'died');
      });

      test('a master that knows nothing of it fetches its grains and its mine', async () => {
        await fleet.end('master');
        fs.rmSync(fleet.path('master/var/cache'), { recursive: true });
        fleet.launch('master');
        await vi.waitFor(async () => {
          expect(await fleet.runner('mine.get', 'm', 'test.echo')).toEqual({ m: 'mined' });
          expect((await fleet.runner('cache.grains', 'm')).m.role).toBe('web');
        }, PATIENCE);
      });

      test('where the master has no grains of it, it has the last word on whether a target fits', async () => {
        await fleet.runner('cache.clear_grains', 'm');
        const { stdout, stderr } = await fleet.tool('salt', '-t', '60', '-G', 'role:db', 'test.ping');
        expect([stdout, stderr]).toEqual(['', expect.stringContaining('no minion returned')]);
        expect(await fleet.salt('-t', '60', '-G', 'role:web', 'test.ping')).toEqual({ m: true });
      });

      test('it comes back by itself after its key is deleted', async () => {
        expect((await fleet.tool('salt-key', '-y', '-d', 'm')).stdout).toContain('m deleted');
        await answers();
      });
    },
  );
