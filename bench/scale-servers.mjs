// PostgreSQL and HAProxy for a cluster, as the system's packages have them, on loopback.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { freePorts } from '../test/support/free-ports.mjs';
import { postgresCommands, program, serverHome } from '../test/support/server-commands.mjs';
import { until } from './scale-rig.mjs';

/** The same command line, with its program's whole path. */
function installed([name, ...args]) {
  assert(program(name), `a cluster needs PostgreSQL and HAProxy, and there is no ${name}`);
  return [program(name), ...args];
}

/** With its default settings, so every commit waits for the disk. */
export async function startPostgres(rig) {
  const [[port], folder] = [await freePorts(1), `${rig.site.root}/postgres`];
  fs.chmodSync(rig.site.root, 0o711);
  fs.mkdirSync(folder);
  const home = serverHome(folder);
  const { url, create, serve, query } = postgresCommands(folder, port);
  const run = ([path, ...args]) => spawnSync(path, args, { ...home, encoding: 'utf8' });
  const created = run(installed(create));
  assert.equal(created.status, 0, created.stderr);
  const server = rig.start(installed(serve), home);
  await until('PostgreSQL', () => server.isRunning() && run(installed(query('SELECT 1'))).status === 0, 60);
  return Object.assign(server, { url });
}

/** With the settings that docs/cluster.md gives. Resolves to its port. */
export async function startBalancer(rig, ports, minions) {
  const [port] = await freePorts(1);
  const lines = [
    ['global', `maxconn ${minions + 100}`, 'listen salt', 'mode tcp', `bind 127.0.0.1:${port}`, 'balance leastconn'],
    ['option redispatch', 'timeout connect 5s', 'timeout client 90s', 'timeout server 90s'],
    ports.map((one) => `server ${one} 127.0.0.1:${one} check`),
  ];
  rig.site.write('haproxy.cfg', `${lines.flat().join('\n')}\n`);
  rig.start(installed(['haproxy', '-db', '-f', `${rig.site.root}/haproxy.cfg`]));
  return port;
}
