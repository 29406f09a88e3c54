import { afterAll, beforeAll, expect, test } from 'vitest';
import { Bed, BIN } from './bed/bed.js';
import { eventually } from '../support/sandbox.js';

let bed: Bed;

const MASTER = `
interface: 127.0.0.1
auto_accept: True
publisher_acl:
  ann: [test.ping]
  ops%: [test.echo]
external_auth:
  pam:
    bob: [test.ping]
    cat: [test.ping]
    ops%: ['@wheel']
`;

/** Users cannot reach the checkout or Node where root has them, so they get copies. */
const SETUP = `
mkdir /opt/salt && cp -r ${BIN}/.. /opt/salt/dist && cp "$(command -v node)" /opt/salt/node
groupadd ops
for name in ann bob cat dan; do useradd -m $name; echo "$name:pass wörd of $name" | chpasswd; done
usermod -aG ops cat
`;

const as = (user: string, command: string, ...args: string[]) =>
  bed.run(['runuser', '-u', user, '--', '/opt/salt/node', `/opt/salt/dist/bin/${command}`, '--out=txt', ...args]);
const login = (user: string) => ['--auth', 'pam', '--username', user, '--password', `pass wörd of ${user}`];
const PONG = { code: 0, stdout: 'web1: True\n' };
const refused = (words: string) => ({ code: 1, stderr: expect.stringContaining(words) });

beforeAll(async () => {
  bed = await Bed.boot();
  await bed.sh(SETUP);
  await bed.write('/etc/salt/master', MASTER);
  await bed.write('/etc/salt/minion', 'master: 127.0.0.1\nid: web1\nacceptance_wait_time: 1\n');
  await bed.start('salt-master', [`${BIN}/salt-master`]);
  await bed.start('salt-minion', [`${BIN}/salt-minion`]);
  const pinged = async () => expect(await as('root', 'salt', '*', 'test.ping')).toMatchObject(PONG);
  await eventually(pinged);
});

afterAll(() => bed.stop());

test('publisher_acl goes by the real Unix user', async () => {
  expect(await as('ann', 'salt', '*', 'test.ping')).toMatchObject(PONG);
  expect(await as('ann', 'salt', '*', 'test.echo', 'hi')).toMatchObject(refused('permission denied'));
  expect(await as('ann', 'salt-run', 'jobs.list_jobs')).toMatchObject(refused('permission denied'));
  expect(await as('cat', 'salt', '*', 'test.echo', 'hi')).toMatchObject({ stdout: 'web1: hi\n' });
  const posing = 'runuser -u dan -- env USER=ann SUDO_USER=ann /opt/salt/node /opt/salt/dist/bin/salt web1 test.ping';
  expect(await bed.run(posing.split(' '))).toMatchObject(refused('dan is not in publisher_acl'));
  expect(await bed.sh('stat -c "%U %a" /var/run/salt/master/$(id -u ann).key')).toBe('ann 400');
  expect(await bed.read('/var/log/salt/audit')).toMatch(/"result":"refused","action":"job","user":"ann","auth":"unix"/);
});

test('PAM checks the password and the account, and gives groups', async () => {
  expect(await as('dan', 'salt', ...login('bob'), '*', 'test.ping')).toMatchObject(PONG);
  expect(await as('dan', 'salt', ...login('bob'), '--password=wrong', '*', 'test.ping')).toMatchObject(
    refused('authentication failed'),
  );
  expect(await as('dan', 'salt-key', ...login('cat'))).toMatchObject({ stdout: expect.stringContaining('web1') });
  expect(await as('dan', 'salt-key', ...login('bob'))).toMatchObject(refused('permission denied'));
  await bed.sh('usermod --expiredate 1 cat');
  expect(await as('dan', 'salt', ...login('cat'), '*', 'test.ping')).toMatchObject(refused('authentication failed'));
});

test('-T saves a token that later commands use', async () => {
  expect(await as('bob', 'salt', '-T', ...login('bob'), '*', 'test.ping')).toMatchObject(PONG);
  expect(await bed.sh('stat -c %a /home/bob/.salt_token')).toBe('600');
  expect(await as('bob', 'salt', '*', 'test.ping')).toMatchObject(PONG);
});
