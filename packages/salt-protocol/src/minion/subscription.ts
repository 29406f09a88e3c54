import { type Dict, errorCode, formatError, SaltError, type Value } from '@salt-ts/core/internal';
import { s } from '@salt-ts/transport/internal';
import { rsaVerify, SIGNINGS } from '../wire/rsa.js';
import { bytesOf } from '../wire/unpack.js';
import type { Channel } from './channel.js';
import type { Dialer } from './line.js';
import type { ReturnPort } from './return-port.js';

const PUBLICATION = s.record({ load: bytesOf, sig: s.optional(bytesOf), sig_algo: s.optional(s.oneOf(...SIGNINGS)) });

export interface Subscriber {
  readonly dialer: Dialer;
  /** The master's IP address. */
  readonly host: string;
  /** The subscription and this end together. */
  readonly port: ReturnPort;
  readonly channel: Channel;
}

/** Listens on the publish port, and resolves once connected. `onLoad` gets what the master really sent, once each. */
export function subscribe({ dialer, host, port, channel }: Subscriber, onLoad: (load: Dict) => void): Promise<void> {
  const { id, settings, log } = channel.applicant;
  const { fleet, publishPort } = channel.admission;
  const reader = new PublicationReader(channel);
  let lastRead = Promise.resolve();
  const onMessage = (message: Value): void => {
    lastRead = lastRead
      .then(async () => {
        const load = await reader.read(message);
        if (load) onLoad(load);
      })
      .catch((error: unknown) => {
        if (!port.closed.aborted) log?.error(`a job from the master is dropped: ${formatError(error)}`);
      });
  };
  return new Promise((resolve, reject) => {
    port.closed.throwIfAborted();
    const onEnd = (reason: string): void => port.close(`its publish port, ${publishPort}: ${reason}`);
    const deadline = setTimeout(onEnd, settings.requestMs, 'no answer');
    const onConnect = (): void => {
      clearTimeout(deadline);
      resolve();
    };
    const greeting = { enc: 'aes', load: fleet.seal({ id, tok: channel.token }), version: 3, id };
    const line = dialer.publications({ host, port: publishPort }, { onConnect, onMessage, onEnd }, greeting);
    port.closed.addEventListener('abort', () => {
      clearTimeout(deadline);
      line.close();
      reject(new SaltError('disconnected', String(port.closed.reason)));
    });
  });
}

class PublicationReader {
  readonly #channel: Channel;
  /** The master counts anew under each of the fleet's keys. */
  #last = { fleetKey: '', serial: -1 };

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  /** Undefined for a repetition, such as `zmq_filtering` makes of a job for several minions. */
  async read(message: Value): Promise<Dict | undefined> {
    const { load: sealed, sig, sig_algo = SIGNINGS[0] } = PUBLICATION(message, 'the publication');
    const { admission, applicant } = this.#channel;
    // Every minion has the fleet's key, so only the signature shows that the master wrote this.
    if (sig && !rsaVerify(admission.masterKey, sealed, sig, sig_algo))
      throw new SaltError('bad-message', "its signature is not the master's");
    if (!sig && !applicant.settings.takesUnsignedJobs) {
      throw new SaltError('bad-message', 'it is not signed', {
        help: 'set "sign_pub_messages: true" on the master, or "sign_pub_messages: false" here to take the risk',
      });
    }
    let { fleet } = admission;
    let opened: Value;
    try {
      opened = fleet.open(sealed);
    } catch (error) {
      if (errorCode(error) !== 'wrong-key') throw error;
      ({ fleet } = await this.#channel.renew(admission));
      opened = fleet.open(sealed);
    }
    const load = s.dict(opened, 'the publication');
    const serial = s.count(load.get('serial'), "the publication's serial");
    if (fleet.key === this.#last.fleetKey && serial <= this.#last.serial) return undefined;
    this.#last = { fleetKey: fleet.key, serial };
    return load;
  }
}
