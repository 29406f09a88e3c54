import { describe, expect, onTestFinished, test } from 'vitest';
import { Cluster, knock } from './support/cluster.js';
import { hasPostgres } from './support/postgres.js';
import { startRelay } from './support/relay.js';
import { eventually, freePorts, start } from './support/sandbox.js';
import { program } from './support/server-commands.mjs';

const MASTERS = ['a', 'b', 'c'];
const each = <T>(ids: string[], value: T) => Object.fromEntries(ids.map((id) => [id, value]));

describe.skipIf(!hasPostgres)('several masters', { timeout: 240_000 }, () => {
  test.skipIf(!program('haproxy'))('killing any master or PostgreSQL in mid-job loses no return', async () => {
    const cluster = await Cluster.create();
    await cluster.startMasters(MASTERS);
    const balancer = await cluster.balance(MASTERS);
    const addresses = MASTERS.map((name) => cluster.addressOf(name));
    // Each master starts with a minion of its own, which has the others to go to.
    for (const [index, name] of MASTERS.entries())
      cluster.startMinion(`from-${name}`, [...addresses.slice(index), ...addresses.slice(0, index)], {
        master_type: 'failover',
      });
    cluster.startMinion('balanced', balancer);
    cluster.startMinion('listing', addresses);
    const ids = ['balanced', 'from-a', 'from-b', 'from-c', 'listing'];

    /** The job ends only after the fault. */
    async function midJob(
      name: string,
      publisher: string,
      fault: () => Promise<unknown>,
      mend: () => Promise<unknown>,
    ) {
      await cluster.waitFor(publisher, ...ids);
      const out = cluster.path(`out/${name}`);
      const script = `echo ran >>${out}; until [ -e ${out}.go ] || [ ! -e ${out} ]; do sleep .1; done; echo ended >>${out}.end; echo ${name}`;
      const job = start('salt', [
        '-c',
        cluster.path(`${publisher}/etc`),
        '--static',
        '--out=json',
        '-t60',
        '*',
        'cmd.run',
        script,
      ]);
      onTestFinished(() => void job.child.kill());
      await eventually(() => expect(cluster.lines(name)).toHaveLength(ids.length));
      await fault();
      cluster.write(`out/${name}.go`, '');
      await eventually(() => expect(cluster.lines(`${name}.end`)).toHaveLength(ids.length));
      await mend();
      return job.ended;
    }
    const stored = async (master: string) => {
      const jobs = await cluster.json(master, 'salt-run', 'jobs.last_run', 'function=cmd.run');
      const [job] = Object.values<{ Result: Record<string, { return: string }> }>(jobs);
      return Object.fromEntries(Object.entries(job?.Result ?? {}).map(([id, result]) => [id, result.return]));
    };

    for (const [victim = '', publisher = '', witness = ''] of ['abc', 'bca', 'cca']) {
      const isStored = () => eventually(async () => expect(await stored(witness)).toEqual(each(ids, victim)));
      const { stdout } = await midJob(
        victim,
        publisher,
        () => cluster.end(victim, 'SIGKILL'),
        () => isStored().then(() => cluster.startMaster(victim)),
      );
      expect(JSON.parse(stdout)).toEqual(each(ids, victim));
    }
    for (const mode of ['fast', 'immediate'] as const) {
      const { stdout } = await midJob(mode, 'a', () => cluster.postgres.stop(mode), cluster.postgres.start);
      expect(JSON.parse(stdout)).toEqual(each(ids, mode));
      expect(await stored('b')).toEqual(each(ids, mode));
    }
    for (const name of [...MASTERS, 'fast', 'immediate']) expect(cluster.lines(name)).toHaveLength(ids.length);
  });

  test('keys, grains, the mine and events are shared, and a reaction fires once', async () => {
    const cluster = await Cluster.create({
      'salt/note.sls': `note:\n  local.cmd.run:\n    - tgt: one\n    - arg: ["echo {{ data.id }} >>@ROOT@/out/reactions"]\n`,
    });
    await cluster.startMasters(MASTERS, {
      transport: 'tcp',
      auto_accept: false,
      reactor: [{ 'shop/*': ['salt://note.sls'] }],
    });
    const settings = { transport: 'tcp', mine_functions: { 'grains.get': ['role'] } };
    cluster.startMinion('one', cluster.addressOf('a'), { ...settings, grains: { role: 'web' } });
    cluster.startMinion(
      'два',
      MASTERS.map((name) => cluster.addressOf(name)),
      { ...settings, grains: { role: 'db' } },
    );
    await eventually(async () => expect((await cluster.json('c', 'salt-key')).minions_pre).toEqual(['one', 'два']));
    expect((await cluster.tool('c', 'salt-key', '-Ay')).code).toBe(0);
    await cluster.waitFor('b', 'one', 'два');
    expect(await cluster.json('c', 'salt-run', 'manage.present')).toEqual(['one', 'два']);
    expect(await cluster.json('c', 'salt', '-G', 'role:web', 'test.ping')).toEqual({ one: true });
    await eventually(async () =>
      expect(await cluster.json('c', 'salt-run', 'mine.get', '*', 'grains.get')).toEqual({ one: 'web', два: 'db' }),
    );

    const listener = start('salt-run', ['-c', cluster.path('c/etc'), 'state.event']);
    onTestFinished(() => void listener.child.kill());
    await eventually(async () => {
      await cluster.tool('b', 'salt-run', 'event.send', 'knock');
      expect(listener.seen.stdout).toContain('knock\t');
    });
    await cluster.tool('b', 'salt-run', 'reactor.add', 'late/*', 'salt://note.sls');
    await cluster.json('b', 'salt', '*', 'event.send', 'shop/opened');
    await cluster.json('one', 'salt-call', 'event.send', 'late/news');
    await eventually(() => expect(cluster.lines('reactions')).toEqual(['one', 'one', 'два']));
    expect(listener.seen.stdout.match(/^shop\/opened\t/gm)).toHaveLength(2);

    expect((await cluster.tool('c', 'salt-key', '-yd', 'one')).code).toBe(0);
    await eventually(() => expect(cluster.logOf('one')).toMatch(/lost the master[^]*to accept this key/));
    expect(await cluster.json('a', 'salt-run', 'manage.present')).toEqual(['два']);
    expect(await cluster.postgres.sql("SELECT count(*) FROM salt_ts.mine WHERE minion = 'one'")).toBe('0');
    expect(await cluster.postgres.sql("SELECT count(*) FROM salt_ts.job_minions WHERE minion = 'one'")).not.toBe('0');
    const jobs = await cluster.json('b', 'salt-run', 'jobs.list_jobs', 'search_function=cmd.run');
    expect(Object.keys(jobs)).toHaveLength(3);
  });

  test('a minion that lists them all sends an event once, and goes on while the first is down', async () => {
    const beacons = { status: [{ time: ['all'] }, { run_once: true }] };
    const schedule = {
      note: { function: 'cmd.run', args: ['echo ran >>@ROOT@/out/schedule'], seconds: 1, run_on_start: true },
    };
    const cluster = await Cluster.create({
      'salt/note.sls': 'note:\n  runner.test.arg:\n    - arg: [noted]\n',
      'pillar/top.sls': "base: {'*': [routines]}",
      'pillar/routines.sls': JSON.stringify({ schedule }),
    });
    await cluster.startMasters(MASTERS, { log_level: 'debug', reactor: [{ 'salt/beacon/*': ['salt://note.sls'] }] });
    await cluster.end('a');
    cluster.startMinion(
      'web1',
      MASTERS.map((name) => cluster.addressOf(name)),
      { beacons },
    );
    const reactions = async () =>
      Object.keys(await cluster.json('b', 'salt-run', 'jobs.list_jobs', 'search_function=runner.test.arg')).length;
    await eventually(async () => expect(await reactions()).toBe(1));
    await eventually(() => expect(cluster.lines('schedule')).toContain('ran'));
    await cluster.startMaster('a');
    await eventually(() => expect(cluster.logOf('a')).toContain('login of web1: accepted'));
    await cluster.waitFor('a', 'web1');
    expect(await reactions()).toBe(1);
  });

  test('a master that loses PostgreSQL sends its minions to the others, and comes back', async () => {
    const cluster = await Cluster.create();
    const [port] = await freePorts(1);
    const link = await startRelay(cluster.postgres.port);
    await cluster.startMasters(['a']);
    await cluster.planMaster('b', {
      cluster_store: `postgresql://salt@127.0.0.1:${link.port}/postgres`,
      cluster_timeout: 6,
      rest_cherrypy: { host: '127.0.0.1', port, disable_ssl: true, metrics_disable_auth: true },
    });
    cluster.copyKey('a', 'b');
    await cluster.startMaster('b');
    cluster.startMinion('mover', [cluster.addressOf('b'), cluster.addressOf('a')], { master_type: 'failover' });
    cluster.startMinion('gone', cluster.addressOf('b'));
    await cluster.waitFor('a', 'gone', 'mover');

    cluster.daemons.set('api', start('salt-api', ['-c', cluster.path('b/etc')]));
    const monitored = async () => [
      (await fetch(`http://127.0.0.1:${port}/health`)).status,
      /^salt_cluster_masters (\d+)$/m.exec(await (await fetch(`http://127.0.0.1:${port}/metrics`)).text())?.[1],
    ];
    await eventually(async () => expect(await monitored()).toEqual([200, '2']));

    const thaw = link.freeze();
    await cluster.tool('a', 'salt-key', '-yr', 'gone', '--include-accepted');
    await eventually(() => expect(knock(cluster.addressOf('b'))).rejects.toThrow('ECONNREFUSED'));
    await cluster.waitFor('a', 'mover');
    expect(await monitored()).toEqual([503, '1']);
    thaw();
    await cluster.waitFor('b', 'mover');
    await eventually(async () => expect(await monitored()).toEqual([200, '2']));
    await eventually(() => expect(cluster.logOf('b')).toContain('login of gone: key-rejected'));
  });
});
