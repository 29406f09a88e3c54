import { messageOf } from '@salt-ts/core/internal';
import { LIMITS } from '@salt-ts/transport/internal';
import type { Connection } from './connection.js';
import { answer, type RequestParts } from './requests.js';

const STRANGER_BYTES = 64 * 1024;
const MOST_STRANGERS = 4096;
const STRANGER_MS = 60_000;
const MOST_ADDRESSES = 100_000;
const MOST_IN_FLIGHT = 64;

/**
 * Serves the return port. Salt has no login on a connection: a job opens a new one, and its first message may be a
 * large return. So the room for large messages goes by address, to those from which an accepted key has come.
 */
export class RequestPort {
  readonly #parts: RequestParts;
  readonly #knownAddresses = new Set<string | undefined>();
  /** Each with its deadline, oldest first. */
  readonly #strangers = new Map<Connection, NodeJS.Timeout>();

  constructor(parts: RequestParts) {
    this.#parts = parts;
  }

  take(connection: Connection): void {
    const { log } = this.#parts.host;
    let inFlight = 0;
    connection.onRequest = (message, reply) => {
      if (++inFlight > MOST_IN_FLIGHT) return connection.close('too many requests at once');
      answer(this.#parts, message, () => this.#trust(connection.address))
        .then(reply)
        .catch((error: unknown) => connection.close(messageOf(error)))
        .finally(() => (inFlight -= 1));
    };
    connection.onClose = (reason) => {
      this.#forget(connection);
      log.debug(`a connection in Salt's protocol from ${connection.address} has ended: ${reason}`);
    };
    if (this.#knownAddresses.has(connection.address)) return connection.limit(LIMITS.messageBytes);

    const [oldest] = this.#strangers.keys();
    if (oldest && this.#strangers.size >= MOST_STRANGERS) {
      this.#forget(oldest);
      oldest.close('too many strangers at once');
    }
    connection.limit(STRANGER_BYTES);
    this.#strangers.set(connection, setTimeout(() => connection.close('no accepted key came'), STRANGER_MS).unref());
  }

  #trust(address: string | undefined): void {
    const isKnown = this.#knownAddresses.delete(address);
    this.#knownAddresses.add(address);
    if (isKnown) return;
    if (this.#knownAddresses.size > MOST_ADDRESSES)
      this.#knownAddresses.delete(this.#knownAddresses.keys().next().value);
    for (const connection of this.#strangers.keys()) {
      if (connection.address !== address) continue;
      this.#forget(connection);
      connection.limit(LIMITS.messageBytes);
    }
  }

  #forget(connection: Connection): void {
    clearTimeout(this.#strangers.get(connection));
    this.#strangers.delete(connection);
  }
}
