import { errorCode, messageOf } from '@salt-ts/core/internal';
import { LIMITS } from '@salt-ts/transport/internal';
import type { Connection } from './connection.js';
import { answer, type RequestParts, type Standing } from './requests.js';

/** A sign-in needs only the public key, and is followed by the grains. */
const MESSAGE_BYTES = { stranger: 64 * 1024, 'signed-in': 4 * 2 ** 20, proved: LIMITS.messageBytes } as const;
const MOST_STRANGERS = 4096;
const STRANGER_MS = 60_000;
/** From a minion's address, a connection's first message may be a large return over a slow line. */
const NEIGHBOUR_MS = 600_000;
const MOST_ADDRESSES = 100_000;
const MOST_IN_FLIGHT = 64;
const WARNINGS_A_MINUTE = 60;
/** On this answer a minion signs in again and repeats its request. In the end the call fails there, with an error. */
const TRY_AGAIN = 'bad load';

/**
 * Serves the return port. Salt has no login on a connection: a job opens a new one, and its first message may be a
 * large return. So the room for large messages goes by address, and by what has come from there.
 */
export class RequestPort {
  readonly #parts: RequestParts;
  readonly #addresses = new Map<string | undefined, Standing>();
  /** From addresses that have proved no key. Oldest first. */
  readonly #strangers = new Set<Connection>();
  /** Of each connection on which no key has been proved. */
  readonly #deadlines = new Map<Connection, NodeJS.Timeout>();
  #warnings = { minute: 0, count: 0 };

  constructor(parts: RequestParts) {
    this.#parts = parts;
  }

  take(connection: Connection): void {
    const { log } = this.#parts.host;
    let inFlight = 0;
    connection.onRequest = (message, reply) => {
      if (++inFlight > MOST_IN_FLIGHT) return connection.close('too many requests at once');
      answer(this.#parts, message, (standing) => {
        this.#raise(connection.address, standing);
        if (standing === 'proved') this.#forget(connection);
      })
        .catch((error: unknown) => this.#refuse(error))
        .then(reply)
        .catch((error: unknown) => connection.close(messageOf(error)))
        .finally(() => (inFlight -= 1));
    };
    connection.onClose = (reason) => {
      this.#forget(connection);
      log.debug(`a connection in Salt's protocol from ${connection.address} has ended: ${reason}`);
    };
    const standing = this.#addresses.get(connection.address) ?? 'stranger';
    connection.limit(MESSAGE_BYTES[standing]);
    this.#allow(connection, standing === 'proved' ? NEIGHBOUR_MS : STRANGER_MS);
    if (standing === 'proved') return;

    const [oldest] = this.#strangers;
    if (oldest && this.#strangers.size >= MOST_STRANGERS) {
      this.#forget(oldest);
      oldest.close('too many strangers at once');
    }
    this.#strangers.add(connection);
  }

  #allow(connection: Connection, ms: number): void {
    this.#forget(connection);
    this.#deadlines.set(connection, setTimeout(() => connection.close('no key was proved'), ms).unref());
  }

  #refuse(error: unknown): string {
    const minute = Math.floor(performance.now() / 60_000);
    if (minute !== this.#warnings.minute) this.#warnings = { minute, count: 0 };
    // An old key is the usual way in which a minion learns of a restart or a rotation.
    const isRoutine = ['wrong-key', 'busy'].includes(errorCode(error) ?? '');
    const level = isRoutine || ++this.#warnings.count > WARNINGS_A_MINUTE ? 'debug' : 'warning';
    this.#parts.host.log[level](`a request in Salt's protocol is refused: ${messageOf(error)}`);
    return TRY_AGAIN;
  }

  #raise(address: string | undefined, standing: Standing): void {
    const before = this.#addresses.get(address);
    // Set anew, so that the first is the one that has been silent longest.
    this.#addresses.delete(address);
    this.#addresses.set(address, before === 'proved' ? before : standing);
    if (before === 'proved' || before === standing) return;
    if (this.#addresses.size > MOST_ADDRESSES) this.#addresses.delete(this.#addresses.keys().next().value);
    for (const connection of this.#strangers) {
      if (connection.address !== address) continue;
      if (standing === 'proved') this.#allow(connection, NEIGHBOUR_MS);
      connection.limit(MESSAGE_BYTES[standing]);
    }
  }

  #forget(connection: Connection): void {
    clearTimeout(this.#deadlines.get(connection));
    this.#deadlines.delete(connection);
    this.#strangers.delete(connection);
  }
}
