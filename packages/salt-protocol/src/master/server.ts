import { SaltError } from '@salt-ts/core/internal';
import type { ForeignPeer } from '@salt-ts/transport/internal';
import type { Signing } from '../wire/rsa.js';
import { minionCommands } from './commands.js';
import { connectionOf } from './connection.js';
import type { Ask, MasterHost } from './host.js';
import { Keyring } from './keyring.js';
import { Probes } from './probes.js';
import { Publisher } from './publisher.js';
import { RequestPort } from './request-port.js';
import type { MasterIdentity } from './sign-in.js';
import { Subscribers } from './subscribers.js';

export interface SaltServerOptions {
  readonly master: MasterIdentity;
  readonly signing: Signing;
  /** How long the fleet's key and each minion's last, in seconds. With 0, until the master stops. */
  readonly keyLifetime: number;
  /** How old a request may be by the master's clock, in seconds. With 0, any age. */
  readonly requestTtl: number;
}

/** Serves Salt's minions, by saying what they send in our own protocol's requests. */
export class SaltServer {
  readonly #keyring: Keyring;
  readonly #requests: RequestPort;
  readonly #subscribers: Subscribers;

  constructor(host: MasterHost, { master, signing, keyLifetime, requestTtl }: SaltServerOptions) {
    const keyring = (this.#keyring = new Keyring(keyLifetime));
    const publisher = new Publisher(keyring, master.privateKey, signing);
    const probes = new Probes(publisher, host.newJid);
    this.#subscribers = new Subscribers({ host, probes, publisher });
    const commands = minionCommands(host, this.#subscribers, probes);
    this.#requests = new RequestPort({
      host,
      master,
      keyring,
      requestTtl,
      obey(id, name, load) {
        const command = commands.get(name);
        if (!command) throw new SaltError('refused', `${id} sent "${name}", which this master does not offer`);
        const ask: Ask = (request, body) => host.ask(id, request, body);
        return command(ask, load, id);
      },
    });
  }

  take(port: 'publish_port' | 'ret_port', peer: ForeignPeer): void {
    const connection = connectionOf(peer);
    if (peer.kind === (port === 'ret_port' ? 'SUB' : 'REQ')) connection.close('it has come to the wrong port');
    else (port === 'ret_port' ? this.#requests : this.#subscribers).take(connection);
  }

  /** Makes what a minion knows useless to it. The others sign in again when their next job comes. */
  shutOut(id: string, rotatesFleetKey: boolean): void {
    this.#keyring.end(id);
    if (rotatesFleetKey) this.#keyring.rotateFleetKey();
  }
}
