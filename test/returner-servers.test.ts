import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { hasPostgres, startPostgres } from './support/postgres.js';
import { eventually, masterless } from './support/sandbox.js';
import { program } from './support/server-commands.mjs';
import { Server } from './support/servers.js';

const TEXT = `it's \\ "żółw" 🐢`;
const host = '127.0.0.1';
let fleet: Fleet;

beforeAll(async () => void (fleet = await Fleet.start({ minions: { 'web1.lan': {} } })));
afterAll(() => fleet.stop());

/** Gives the master other settings. The minion finds it again by itself. */
async function restartMaster(settings: object) {
  await fleet.end('master');
  const [publish_port, ret_port] = fleet.ports;
  fleet.configure('master', 'master', { id: 'boss', publish_port, ret_port, ...settings });
  fleet.launch('master');
  await fleet.waitFor('web1.lan');
}

const sending = (returner: string, settings: object, ...call: string[]) =>
  fleet.salt('web1.lan', '--return', returner, '--return_kwargs', JSON.stringify(settings), ...call);

const tables = (json: string, quote: (name: string) => string, ending = '') => `
  CREATE TABLE jids (jid varchar(255) PRIMARY KEY, ${quote('load')} ${json} NOT NULL) ${ending};
  CREATE TABLE salt_returns (fun varchar(50) NOT NULL, jid varchar(255) NOT NULL, ${quote('return')} ${json} NOT NULL,
    id varchar(255) NOT NULL, success varchar(10) NOT NULL, full_ret ${json} NOT NULL) ${ending};
  CREATE TABLE salt_events (tag varchar(255) NOT NULL, data ${json} NOT NULL, master_id varchar(255) NOT NULL) ${ending};`;

test.skipIf(!hasPostgres)('PostgreSQL gets results, loads and events, also those from while it was down', async () => {
  const { port, sql, start, stop } = await startPostgres({ password: 'hush' });
  await sql(tables('text', String));
  await sql(tables('jsonb', String), 'template1');
  await restartMaster({
    master_job_cache: 'pgjsonb',
    event_return: ['pgjsonb'],
    event_return_whitelist: ['shop/*', 'salt/returner/*'],
    'returner.pgjsonb': { host, port, pass: 'hush', db: 'template1' },
  });

  await stop();
  const login = { host, port, passwd: 'hush', db: 'postgres' };
  expect(await sending('postgres', login, 'test.echo', TEXT)).toEqual({ 'web1.lan': TEXT });
  await fleet.tool('salt-run', 'event.send', 'shop/opened', '{door: 2}');
  await eventually(() => expect(fleet.logOf('web1.lan')).toContain('the returner postgres is down'));
  await start();

  const echoes = `SELECT id, success, return::jsonb #>> '{}' FROM salt_returns WHERE fun = 'test.echo'`;
  await eventually(async () => {
    for (const db of ['postgres', 'template1']) expect(await sql(echoes, db)).toBe(`web1.lan|true|${TEXT}`);
    const loads = `SELECT load->>'tgt' FROM jids JOIN salt_returns USING (jid) WHERE fun IN ('test.echo', 'runner.event.send') ORDER BY 1`;
    expect(await sql(loads, 'template1')).toBe('boss_master\nweb1.lan');
    const events = await sql(`SELECT tag, data->'door', master_id FROM salt_events ORDER BY tag`, 'template1');
    expect(events.split('\n')).toEqual([
      'salt/returner/web1.lan/down||boss_master',
      'salt/returner/web1.lan/up||boss_master',
      'shop/opened|2|boss_master',
    ]);
  });

  await sending('postgres', login, `test.${'long'.repeat(20)}`);
  await sending('postgres', login, 'test.version');
  await eventually(async () => expect(await sql('SELECT fun FROM salt_returns')).toBe('test.echo\ntest.version'));
  expect(fleet.logOf('web1.lan')).toMatch(/postgres did not get the result of job \d+: value too long/);
  await sending('postgres', { ...login, sslmode: 'require' }, 'test.ping');
  await eventually(() => expect(fleet.logOf('web1.lan')).toContain('does not support SSL'));
  expect(fleet.logOf('web1.lan')).not.toContain('hush');
});

test.skipIf(!program('mariadbd'))('MariaDB gets results, loads and events in its three-byte tables', async () => {
  const server = await Server.create();
  const { port, folder } = server;
  const sql = (text: string) => server.tool('mariadb', '--no-defaults', '-S', `${folder}/socket`, '-Nre', text);
  const options = [
    '--no-defaults',
    `--datadir=${folder}`,
    `--socket=${folder}/socket`,
    `--bind-address=${host}`,
    `--port=${port}`,
  ];
  await server.start(
    ['mariadbd', ...options, '--skip-grant-tables', '--innodb-log-file-size=4M', '--max-allowed-packet=65536'],
    () => sql('SELECT 1'),
  );
  await sql(`CREATE DATABASE salt; USE salt; ${tables('mediumtext', (name) => `\`${name}\``, 'DEFAULT CHARSET=utf8')}`);
  await restartMaster({ ext_job_cache: 'mysql', event_return: 'mysql', 'mysql.host': host, 'mysql.port': port });

  await fleet.salt('web1.lan', 'cmd.run', 'seq 20000');
  await fleet.saltCall('web1.lan', 'test.echo', TEXT);
  await eventually(async () => {
    const row = await sql(
      "SELECT id, success, `return`, `load` FROM salt.salt_returns JOIN salt.jids USING (jid) WHERE fun = 'test.echo'",
    );
    const [id, success, value = '', load = ''] = row.split('\t');
    expect([id, success, JSON.parse(value), JSON.parse(load).arg]).toEqual(['web1.lan', '1', TEXT, [TEXT]]);
    expect(
      await sql("SELECT master_id FROM salt.salt_events WHERE tag LIKE '%/ret/%' AND data LIKE '%test.echo%'"),
    ).toBe('boss_master');
  });
  expect(fleet.logOf('master')).toContain("more than the server's max_allowed_packet");
});

test.skipIf(!program('redis-server'))('Redis gets the keys that Salt sets, once it is up', async () => {
  const server = await Server.create();
  const { port } = server;
  const redis = (...words: string[]) =>
    server.tool('redis-cli', '-h', host, '-p', `${port}`, '-a', 'hush', '-n', '3', ...words);
  await restartMaster({
    master_job_cache: 'redis',
    redis: { host, port, db: '3', password: 'hush' },
    keep_jobs_seconds: 600,
  });
  await fleet.salt('web1.lan', 'test.echo', TEXT);
  expect(fleet.logOf('master')).toMatch(/the returner redis is down.*ECONNREFUSED/);
  await server.start(['redis-server', '--bind', host, '--port', `${port}`, '--requirepass', 'hush'], () =>
    redis('ping'),
  );
  await eventually(async () => {
    const jid = await redis('get', 'web1.lan:test.echo');
    expect(JSON.parse(await redis('hget', `ret:${jid}`, 'web1.lan'))).toMatchObject({ jid, return: TEXT });
    expect(JSON.parse(await redis('get', `load:${jid}`))).toMatchObject({ fun: 'test.echo', tgt: 'web1.lan' });
    expect(Number(await redis('ttl', `ret:${jid}`))).toBeCloseTo(600, -2);
    expect(await redis('smembers', 'minions')).toBe('web1.lan');
  });
});

test.skipIf(!program('redis-server'))('a Redis cluster is reached through its startup nodes', async () => {
  const server = await Server.create();
  const [{ port }, bus] = [server, await Server.create()];
  const redis = (...words: string[]) => server.tool('redis-cli', '-h', host, '-p', `${port}`, ...words);
  const cluster = ['--cluster-enabled', 'yes', '--cluster-port', `${bus.port}`, '--cluster-announce-ip', host];
  await server.start(['redis-server', '--bind', host, '--port', `${port}`, ...cluster], () => redis('ping'));
  await redis('cluster', 'addslotsrange', '0', '16383');
  await sending('redis', { host, cluster_mode: true, startup_nodes: [{ host, port }] }, 'test.ping');
  await eventually(async () => expect(await redis('smembers', 'minions')).toBe('web1.lan'));
});

test.skipIf(!program('rsyslogd'))('rsyslog gets the result with its facility, level and tag', async () => {
  const server = await Server.create();
  const { folder } = server;
  fs.writeFileSync(
    `${folder}/conf`,
    `module(load="imuxsock" SysSock.Use="off")
     input(type="imuxsock" Socket="${folder}/socket")
     template(name="line" type="string" string="%pri-text% %programname%%msg%\\n")
     action(type="omfile" file="${folder}/log" template="line")`,
    { mode: 0o644 },
  );
  const syslog = {
    socket: `${folder}/socket`,
    level: 'LOG_ERR',
    facility: 'LOG_LOCAL3',
    tag: 'mine',
    options: ['LOG_PID'],
  };
  const box = masterless({}, { syslog });
  expect((await box.saltCall('test.ping', '--return', 'syslog')).stderr).toContain('syslog did not get the result');
  await server.start(['rsyslogd', '-n', '-f', `${folder}/conf`, '-i', `${folder}/pid`], () =>
    fs.statSync(syslog.socket),
  );
  await box.call('test.echo', TEXT.repeat(100), '--return', 'syslog');
  await eventually(() => {
    const [, record = ''] = /^local3\.err mine (.*)$/m.exec(fs.readFileSync(`${folder}/log`, 'utf8')) ?? [];
    expect(JSON.parse(record)).toMatchObject({ id: 'minion1', return: TEXT.repeat(100) });
  });
});

test.skipIf(!program('carbon-cache'))('Carbon stores metrics sent as text and as pickles', async () => {
  const server = await Server.create();
  const { folder } = server;
  const ports = { text: server.port, pickle: (await Server.create()).port };
  const conf = [
    `[cache]\nSTORAGE_DIR = ${folder}\nCONF_DIR = ${folder}\nLOG_DIR = ${folder}\nPID_DIR = ${folder}\nLOCAL_DATA_DIR = ${folder}`,
    `LINE_RECEIVER_INTERFACE = ${host}\nLINE_RECEIVER_PORT = ${ports.text}\nENABLE_TAGS = False`,
    `PICKLE_RECEIVER_INTERFACE = ${host}\nPICKLE_RECEIVER_PORT = ${ports.pickle}`,
    `CACHE_QUERY_INTERFACE = ${host}\nCACHE_QUERY_PORT = 0\n`,
  ];
  fs.writeFileSync(`${folder}/carbon.conf`, conf.join('\n'), { mode: 0o644 });
  fs.writeFileSync(`${folder}/storage-schemas.conf`, '[all]\npattern = .*\nretentions = 60s:1h\n', { mode: 0o644 });
  await server.start(['carbon-cache', `--config=${folder}/carbon.conf`, '--nodaemon', 'start'], () => {});
  for (const [mode, port] of Object.entries(ports))
    await sending('carbon', { host, port, mode, skip: true }, 'test.arg', `${mode}=1.5`);
  await eventually(async () => {
    for (const mode of Object.keys(ports))
      expect(await server.tool('whisper-fetch', `test/arg/web1_lan/kwargs/${mode}.wsp`)).toContain('\t1.5');
  });
});
