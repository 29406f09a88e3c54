import { existsSync } from 'node:fs';
import { addressOf } from '@salt-ts/agent/internal';
import { MINION_DEFAULTS } from '@salt-ts/config/internal';
import { diagnosticsOf, SaltError } from '@salt-ts/core/internal';
import { dial, type DialOptions, ephemeralKeyPair, keyPath, pinnedMaster } from '@salt-ts/transport/internal';
import type { Status } from '../report.js';
import { isMasterless } from '../tree/roots.js';
import { compareClocks } from './clock.js';
import type { HostCheck } from './host.js';
import { type Address, knock, labelOf } from './knock.js';

/** What one of our masters tells anyone, before a login. */
interface Greeting {
  readonly identity: Parameters<DialOptions['verifyMaster']>;
  readonly times: Parameters<typeof compareClocks>[2] | undefined;
}

/** Tries each master that a minion's config names. */
export async function checkMasters(check: HostCheck): Promise<void> {
  const { daemon, config, findings } = check;
  const hasNone = isMasterless(daemon) && !config.flag('use_master_when_local');
  if (hasNone || !['str', 'failover'].includes(config.text('master_type'))) return;
  if (!daemon.written.get('master')) {
    const note = {
      kind: 'master',
      name: 'salt',
      message: 'the config names no master, and the default was not tried',
    } as const;
    return findings.add(
      'unchecked',
      { ...note, help: 'write "master: salt" to have it tried' },
      config.text('conf_file'),
    );
  }
  await Promise.all(config.texts('master').map((master) => checkMaster(check, master)));
}

async function checkMaster(check: HostCheck, master: string): Promise<void> {
  const { daemon, config, findings, timeoutMs } = check;
  const [address, where] = [addressOf(config, master), daemon.locate('master', master)];
  const name = labelOf(address);
  const add = (status: Status, message: string, help?: string): void =>
    findings.add(status, { kind: 'master', name, message, help }, where);
  if (address.port < 1 || address.port > 65_535) return add('broken', 'that is no port');

  const transport = config.text('transport');
  const answer = await knock(address, timeoutMs, transport === 'zeromq');
  if (!answer.isOpen)
    return add('broken', `it cannot be reached: ${answer.why}`, 'check that it runs, and any firewall');
  if (answer.isZeromq !== (transport === 'zeromq')) {
    return add('broken', `what listens there does not use the transport ${transport}`, 'set the same on both sides');
  }
  await checkPublishPort(check, address);

  const greeting = await greet(address, transport, timeoutMs);
  if (!greeting) {
    const message = "it does not speak salt-ts's protocol, so it is taken to be Salt's";
    const pin = keyPath(config.text('pki_dir'), 'minion_master.pub');
    if (existsSync(pin))
      add('broken', `${message}, and this minion has met one of salt-ts`, `if Salt is back, delete ${pin}`);
    else if (config.flag('salt_protocol')) add('works', message);
    else add('broken', message, 'move the master first, or set salt_protocol: true');
    return findings.add('unchecked', { kind: 'clock', name, message: "Salt's master does not tell its time" }, where);
  }
  if (greeting.times) compareClocks(findings, name, greeting.times, where);
  try {
    const [pkiDir, finger] = [config.text('pki_dir'), config.optionalText('master_finger')];
    pinnedMaster(pkiDir, finger, config.text('hash_type'), { keeps: false })(...greeting.identity);
    add('works', 'it runs salt-ts, and this minion would trust its key');
  } catch (error) {
    for (const { code, message, help } of diagnosticsOf(error))
      add(code === 'key-unreadable' ? 'unchecked' : 'broken', message, help);
  }
}

/** A master tells its publish port only after a login, so the minion's own setting is just a guess. */
async function checkPublishPort(
  { daemon, config, findings, timeoutMs }: HostCheck,
  { host, port }: Address,
): Promise<void> {
  if (port !== MINION_DEFAULTS['master_port'] && !daemon.written.has('publish_port')) return;
  const address = { host, port: config.port('publish_port') };
  const answer = await knock(address, timeoutMs);
  const [note, where] = [{ kind: 'port', name: labelOf(address) } as const, daemon.locate('publish_port')];
  if (answer.isOpen) return findings.add('works', { ...note, message: 'the publish port answers' }, where);
  const help = 'check any firewall, unless the master publishes on another port or is in a cluster';
  findings.add('warning', { ...note, message: `the publish port cannot be reached: ${answer.why}`, help }, where);
}

/** Starts a handshake under a throw-away key, and hangs up before the login. So no key is filed on either side. */
async function greet(address: Address, transport: string, timeoutMs: number): Promise<Greeting | undefined> {
  const asked = Date.now();
  let times: Greeting['times'];
  let greeting: Greeting | undefined;
  await dial({
    ...address,
    transport,
    timeoutMs,
    id: 'doctor',
    keyPair: ephemeralKeyPair(),
    onClock: (theirs) => (times = { asked, theirs, answered: Date.now() }),
    verifyMaster(...identity) {
      greeting = { identity, times };
      throw new SaltError('seen-enough', 'salt-ts doctor does not log in');
    },
  }).catch(() => {});
  return greeting;
}
