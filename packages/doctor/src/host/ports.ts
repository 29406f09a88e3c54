import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { isDict, withoutBrackets } from '@salt-ts/core/internal';
import type { Where } from '../findings.js';
import type { HostCheck } from './host.js';
import { type Address, knock, labelOf } from './knock.js';

const LOOPBACK: Readonly<Record<string, string>> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** The ports of a master and its API must answer while it runs, and be free while it does not. */
export async function checkPorts(check: HostCheck): Promise<void> {
  const { daemon, config, findings } = check;
  const host = withoutBrackets(config.text('interface'));
  if (config.port('publish_port') === config.port('ret_port'))
    throw config.invalid('ret_port', 'must differ from publish_port');
  if (!isOwn(host)) {
    const message = `${host} is no address of this machine, so the master cannot listen there`;
    return findings.add('broken', { kind: 'port', name: 'interface', message }, daemon.locate('interface'));
  }
  for (const key of ['publish_port', 'ret_port']) {
    await checkPort(check, key, { host, port: config.port(key) }, daemon.locate(key), 'salt-master', 'pidfile');
  }
  const api = config.opts.get('rest_cherrypy');
  const [port, apiHost = '0.0.0.0'] = isDict(api) ? [Number(api.get('port')), api.get('host') ?? undefined] : [];
  if (port && port < 65_536 && typeof apiHost === 'string' && isOwn(apiHost)) {
    const where = daemon.locate('rest_cherrypy', 'port');
    await checkPort(check, 'rest_cherrypy:port', { host: apiHost, port }, where, 'salt-api', 'api_pidfile');
  }
}

async function checkPort(
  { config, findings, timeoutMs }: HostCheck,
  name: string,
  address: Address,
  where: Where,
  program: string,
  pidSetting: string,
): Promise<void> {
  const pid = runningAs(config.text(pidSetting), program);
  const answer = await knock({ ...address, host: LOOPBACK[address.host] ?? address.host }, timeoutMs);
  const label = labelOf(address);
  const add = (status: 'works' | 'broken' | 'warning', message: string, help?: string): void =>
    findings.add(status, { kind: 'port', name, message, help }, where);
  if (pid === undefined) {
    if (!answer.isOpen) add('works', `${label} is free, and ${program} is not running`);
    else
      add(
        'broken',
        `${label} is taken, and ${config.text(pidSetting)} names no running ${program}`,
        'see what holds it with "ss -ltnp"',
      );
  } else if (answer.isOpen) add('works', `${label} answers, and ${program} runs as process ${pid}`);
  else
    add(
      'broken',
      `${program} runs as process ${pid}, but at ${label} ${answer.why}`,
      'restart it if the config has changed',
    );
}

/** A name is left for the system to resolve. */
function isOwn(host: string): boolean {
  if (!isIP(host) || host in LOOPBACK || host.startsWith('127.')) return true;
  return Object.values(networkInterfaces()).some((all) => all?.some(({ address }) => address === host.toLowerCase()));
}

/** Salt's daemons and ours write the same pid file. After a reboot its number may be another program's. */
function runningAs(pidFile: string, program: string): number | undefined {
  try {
    const pid = Number(readFileSync(pidFile, 'utf8').trim());
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(program) ? pid : undefined;
  } catch {
    return undefined;
  }
}
