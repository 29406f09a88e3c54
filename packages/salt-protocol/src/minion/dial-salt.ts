import type { Config } from '@salt-ts/config/internal';
import { type Data, type Dict, errorCode, isDict, type Logger, messageOf, SaltError } from '@salt-ts/core/internal';
import {
  type DialOptions,
  MasterSession,
  type RequestName,
  REQUESTS,
  resolveHost,
  Session,
  unreachable,
} from '@salt-ts/transport/internal';
import { loadRsaKeyPair } from '../wire/key-files.js';
import { Channel } from './channel.js';
import { fileRequests } from './file-requests.js';
import { fleetRequests } from './fleet-requests.js';
import type { Handlers } from './handlers.js';
import { loadDialer } from './line.js';
import { linkPair } from './link-pair.js';
import { awaitsVoucher } from './master-key.js';
import { masterTops, minionRequests } from './minion-requests.js';
import { ReturnPort } from './return-port.js';
import { settingsOf } from './settings.js';
import { signIn, SPEAKS_NATIVE } from './sign-in.js';
import type { Subscriber } from './subscription.js';

export interface SaltDialOptions extends Pick<DialOptions, 'host' | 'port' | 'signal' | 'timeoutMs'> {
  /** The grains that `autosign_grains` names. */
  readonly autosignGrains?: Dict | undefined;
  readonly log?: Logger | undefined;
}

/** Salt's master queues sign-ins, so giving up sooner would only lengthen its queue. */
const SIGN_IN_MS = 60_000;
const FIRST_PROBE_MS = 4000;
/** Salt's master echoes this, and ours answers in its own way. Unlike a sign-in, it leaves no key behind. */
const PROBE = { enc: 'clear', load: { cmd: 'ping' }, version: 3 };

/**
 * Opens a session to Salt's master that looks like one to ours. It has no publish port: `jobs.open` starts the jobs.
 * Undefined when the master there is a salt-ts one. Rejects as `dial` does.
 */
export async function dialSaltMaster(config: Config, options: SaltDialOptions): Promise<MasterSession | undefined> {
  const { host, signal, timeoutMs = SIGN_IN_MS, autosignGrains, log } = options;
  const settings = settingsOf(config);
  const place = { host, port: options.port, transport: config.text('transport') };
  const [dialer, address] = await Promise.all([loadDialer(place.transport), resolveHost(place)]);
  const port = new ReturnPort(dialer, { host: address, port: place.port });
  const abort = (): void => port.close('the attempt was given up');
  signal?.addEventListener('abort', abort);
  try {
    if (signal?.aborted) abort();
    if (!awaitsVoucher(config) && (await isOurMaster(port, timeoutMs)))
      throw new SaltError(SPEAKS_NATIVE, 'the master speaks the native protocol');
    const keyPair = await loadRsaKeyPair(config.text('pki_dir'), 'minion', settings.keyBits);
    const applicant = { config, settings, id: config.text('id'), host, keyPair, autosignGrains, log };
    const channel = new Channel(port, applicant, await signIn(port, applicant, timeoutMs));
    return sessionThrough({ dialer, host: address, port, channel }, `${host}:${place.port}`);
  } catch (error) {
    port.close(messageOf(error));
    const code = errorCode(error) ?? '';
    if (code === SPEAKS_NATIVE) return undefined;
    throw ['disconnected', 'no-answer', 'bad-message'].includes(code) ? unreachable(place, messageOf(error)) : error;
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}

/** A master that is starting may lose a request, so this one is repeated on a new line. */
async function isOurMaster(port: ReturnPort, timeoutMs: number, tryMs = FIRST_PROBE_MS): Promise<boolean> {
  try {
    const answer = await port.exchange(PROBE, Math.min(tryMs, timeoutMs));
    return isDict(answer) && answer.has('salt_ts');
  } catch (error) {
    if (errorCode(error) === 'no-answer' && tryMs < timeoutMs) return isOurMaster(port, timeoutMs - tryMs, 2 * tryMs);
    // Without salt_protocol, our master hangs up.
    if (errorCode(error) === 'disconnected' && port.wasReached) return true;
    throw error;
  }
}

function sessionThrough(subscriber: Subscriber, masterName: string): MasterSession {
  const { port, channel } = subscriber;
  const [near, far] = linkPair();
  const session = new Session(far);
  const handlers: Handlers<RequestName> = {
    ...minionRequests(subscriber, session, masterName),
    ...fileRequests(channel),
    ...fleetRequests(channel),
  };
  session.onRequest(async (name, body) => {
    if (name === 'master.tops') return masterTops(channel, body);
    if (!Object.hasOwn(REQUESTS, name)) throw new SaltError('refused', `Salt's master has nothing like "${name}"`);
    const request = name as RequestName;
    return (await handlers[request](REQUESTS[request].body(body, name) as never)) as Data | undefined;
  });
  session.onClose((reason) => port.close(reason));
  port.closed.addEventListener('abort', () => session.close(String(port.closed.reason)));
  return new MasterSession(near, 0);
}
