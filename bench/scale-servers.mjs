// PostgreSQL and HAProxy for a cluster, as the system's packages have them, on loopback.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { until } from './scale-rig.mjs';
import { freePorts } from './site.mjs';

const POSTGRES = '/usr/lib/postgresql';

function find(name) {
  const versions = fs.existsSync(POSTGRES) ? fs.readdirSync(POSTGRES) : [];
  const folders = [...process.env.PATH.split(':'), '/usr/sbin', ...versions.map((one) => `${POSTGRES}/${one}/bin`)];
  const found = folders.map((folder) => `${folder}/${name}`).find(fs.existsSync);
  assert(found, `a cluster needs PostgreSQL and HAProxy, and there is no ${name}`);
  return found;
}

const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));

/** With its default settings, so every commit waits for the disk. */
export async function startPostgres(rig) {
  const [[port], cwd] = [await freePorts(1), `${rig.site.root}/postgres`];
  const options = { cwd, ...(process.getuid() === 0 && { uid: idOfNobody('-u'), gid: idOfNobody('-g') }) };
  fs.chmodSync(rig.site.root, 0o711);
  fs.mkdirSync(cwd);
  fs.chownSync(cwd, options.uid ?? -1, options.gid ?? -1);
  execFileSync(find('initdb'), ['-N', '-D', 'data', '-U', 'salt', '-E', 'UTF8', '--auth=trust'], options);
  const address = ['-h', '127.0.0.1', '-p', `${port}`];
  const server = rig.start([find('postgres'), '-D', 'data', '-k', cwd, ...address], options);
  await until(
    'PostgreSQL',
    () =>
      server.isRunning() && spawnSync(find('pg_isready'), [...address, '-U', 'salt', '-d', 'postgres']).status === 0,
    60,
  );
  return Object.assign(server, { url: `postgresql://salt@127.0.0.1:${port}/postgres` });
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
  rig.start([find('haproxy'), '-db', '-f', `${rig.site.root}/haproxy.cfg`]);
  return port;
}
