import { beforeAll, describe, expect, test } from 'vitest';
import { BIN } from './bed/bed.js';
import { useMasterless } from './bed/masterless.js';
import { expectConverges, expectRefused, expectSettled } from './expect-state.js';
import { eventually } from '../support/sandbox.js';

const UNIT =
  '[Service]\nExecStart=/bin/sleep 999\nExecReload=/bin/touch /tmp/reloaded\n[Install]\nWantedBy=multi-user.target\nAlias=nickname.service\n';

/** Its daemon keeps the script's output open, as careless ones do. */
const INIT_SCRIPT = `#!/bin/sh
### BEGIN INIT INFO
# Provides: old
# Required-Start:
# Required-Stop:
# Default-Start: 2 3 4 5
# Default-Stop: 0 1 6
### END INIT INFO
case $1 in
  start) sleep 998 & echo $! >/run/old.pid ;;
  stop) kill $(cat /run/old.pid); rm /run/old.pid ;;
  restart) $0 stop; $0 start ;;
  status) [ -e /run/old.pid ] || exit 3 ;;
esac
`;

function watching(state: string, name: string, extra = ''): string {
  return `change: test.succeed_with_changes\nit: {${state}: [name: ${name}, watch: [test: change], ${extra}]}`;
}

describe('systemd', () => {
  const minion = useMasterless();
  const pid = () => minion.bed.sh('systemctl show -P MainPID demo');
  beforeAll(() => minion.bed.write('/lib/systemd/system/demo.service', UNIT));

  test('starts and enables', async () => {
    await expectConverges(minion, 'service.running', { name: 'demo', enable: true }, { demo: true });
    await expectSettled(minion, 'service.running', { name: 'nickname', enable: true });
    expect(await minion.bed.sh('systemctl is-active demo; systemctl is-enabled demo')).toBe('active\nenabled');
    expect(await minion.call('service.get_enabled')).toContain('demo');
    const running = await minion.call('service.get_running');
    expect(running).toContain('demo');
    expect(running).not.toContain('init.scope');
    expect(await minion.call('service.status', 'dem*')).toEqual({ demo: true });
  });

  test('a watched change reloads it, or restarts it from its new unit file', async () => {
    const before = await pid();
    expect((await minion.apply(watching('service.running', 'demo'), 'test=True')).it?.result).toBeNull();
    expect((await minion.apply(watching('service.running', 'demo', 'reload: True'))).it?.changes).toEqual({
      demo: true,
    });
    expect(await minion.bed.sh('ls /tmp/reloaded')).toBe('/tmp/reloaded');
    expect(await pid()).toBe(before);

    await minion.bed.write('/lib/systemd/system/demo.service', UNIT.replace('999', '777'));
    expect((await minion.apply(watching('service.running', 'demo'))).it?.changes).toEqual({ demo: true });
    expect(await minion.bed.sh(`ps -o args= ${await pid()}`)).toBe('/bin/sleep 777');
  });

  test('stops, disables and masks', async () => {
    await expectConverges(minion, 'service.dead', { name: 'demo' }, { demo: true });
    await expectConverges(minion, 'service.disabled', { name: 'demo' }, { demo: true });
    await expectConverges(minion, 'service.masked', { name: 'demo' }, { masked: { old: false, new: true } });
    await expectRefused(minion, 'service.running', { name: 'demo' }, 'masked');
    await expectConverges(minion, 'service.unmasked', { name: 'demo' }, { masked: { old: true, new: false } });
    await minion.call('service.mask', 'demo');
    await expectConverges(minion, 'service.running', { name: 'demo', unmask: true }, { demo: true });
  });

  test('a service that is missing, or that dies', async () => {
    await expectRefused(minion, 'service.running', { name: 'nope' }, 'no service nope');
    await expectSettled(minion, 'service.dead', { name: 'nope', enable: false });
    await minion.bed.write('/etc/systemd/system/dies.service', '[Service]\nExecStart=/bin/false\n');
    await expectRefused(minion, 'service.running', { name: 'dies', init_delay: 1 }, 'is not running');
    await expectRefused(minion, 'service.running', { name: '--all' }, 'cannot start with');
  });

  test('an init script that systemd has not seen yet', async () => {
    await minion.bed.write('/etc/init.d/old', INIT_SCRIPT);
    await minion.bed.sh('chmod +x /etc/init.d/old');
    await expectConverges(minion, 'service.running', { name: 'old', enable: true }, { old: true });
    expect(await minion.call('service.get_enabled')).toContain('old');
  });

  test('the service beacon tells the master of each change, and of a pid file left behind', async () => {
    const { bed } = minion;
    const services = '{watched: {onchangeonly: True, uncleanshutdown: /run/watched.pid}}';
    await bed.write('/etc/systemd/system/watched.service', '[Service]\nExecStart=/bin/sleep 999\n');
    await bed.write('/etc/salt/master', 'interface: 127.0.0.1\nauto_accept: True\n');
    await bed.write('/etc/live/minion', 'master: 127.0.0.1\nid: web1\nloop_interval: 0.2\nacceptance_wait_time: 1\n');
    await bed.start('master', [`${BIN}/salt-master`]);
    await bed.start('minion', [`${BIN}/salt-minion`, '-c', '/etc/live']);
    await eventually(() => bed.sh('salt web1 test.ping'));
    await bed.start('listener', ['sh', '-c', `exec ${BIN}/salt-run state.event >/tmp/events`]);
    await eventually(() => bed.sh('salt web1 event.send probe; grep -q ^probe /tmp/events'));
    const reports: object[] = [];
    const expectReport = async (watched: object) => {
      reports.push({ id: 'web1', service_name: 'watched', watched, _stamp: expect.any(String) });
      await eventually(async () => {
        const lines = await bed.sh('grep ^salt/beacon/web1/service/watched /tmp/events | cut -f2');
        expect(lines.split('\n').map((line) => JSON.parse(line))).toEqual(reports);
      });
    };

    await bed.sh(`salt web1 beacons.add service '[{services: ${services}}]'`);
    await expectReport({ running: false, uncleanshutdown: false });
    await bed.sh('systemctl start watched; touch /run/watched.pid');
    await expectReport({ running: true });
    await bed.sh('systemctl kill --signal=KILL watched');
    await expectReport({ running: false, uncleanshutdown: true });
  });
});

describe.each([
  { init: 'sysvinit', packages: [], script: INIT_SCRIPT, link: '/etc/rc2.d/S*old' },
  {
    init: 'OpenRC',
    packages: ['openrc'],
    script: '#!/sbin/openrc-run\ncommand=/bin/sleep\ncommand_args=998\ncommand_background=yes\npidfile=/run/old.pid\n',
    link: '/etc/runlevels/default/old',
  },
])('$init', ({ packages, script, link }) => {
  const minion = useMasterless({ systemd: false, packages });
  beforeAll(async () => {
    await minion.bed.write('/etc/init.d/old', script);
    await minion.bed.sh('chmod +x /etc/init.d/old; mkdir -p /run/openrc; echo default >/run/openrc/softlevel');
  });

  test('starts, restarts and stops', async () => {
    await expectConverges(minion, 'service.running', { name: 'old', enable: true }, { old: true });
    const before = await minion.bed.sh(`ls ${link} >&2; cat /run/old.pid`);
    expect(await minion.call('service.status', 'old', 'sleep 99[8]')).toBe(true);
    expect((await minion.apply(watching('service.running', 'old'))).it?.changes).toEqual({ old: true });
    expect(await minion.bed.sh('cat /run/old.pid')).not.toBe(before);
    await expectConverges(minion, 'service.dead', { name: 'old', enable: false }, { old: true });
    expect(await minion.bed.sh(`ls ${link} 2>/dev/null || pgrep -xf '.*sleep 998' || :`)).toBe('');
    await expectRefused(minion, 'service.masked', { name: 'old' }, 'needs systemd');
  });
});
