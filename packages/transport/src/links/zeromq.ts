import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, messageOf } from '@salt-ts/core/internal';
import { context, Dealer } from 'zeromq';
import { LIMITS } from '../limits.js';
import { type Address, type Carrier, Link, PEER_CLOSED } from './link.js';

/** An empty frame ends a link, in both directions. */
const GOODBYE = new Uint8Array();
const QUEUED_FRAMES = 64;
const LONGEST_RETRY_MS = 100;
/** Time for frames that arrived just before a disconnection to be read. */
const LAST_FRAMES_MS = 20;

// A link takes three sockets, and a swarm's process has thousands of links. libzmq's default is 1,023.
context.maxSockets = 16_384;

/** A DEALER for one connection. */
class DealerLink extends Link {
  readonly #socket: Dealer;
  #lastSend = Promise.resolve();

  constructor({ host, port }: Address) {
    super(LIMITS.frameBytes);
    const ipv6 = host.includes(':');
    const socket = (this.#socket = new Dealer({
      ipv6,
      maxMessageSize: LIMITS.frameBytes,
      sendHighWaterMark: QUEUED_FRAMES,
      receiveHighWaterMark: QUEUED_FRAMES,
      sendTimeout: 0,
      // A new connection needs a new handshake, so ZeroMQ must not reconnect by itself.
      reconnectInterval: -1,
      linger: 0,
    }));
    try {
      socket.events.on('close', () => this.close('ECONNREFUSED'));
      socket.events.on('disconnect', () => setTimeout(() => this.close(PEER_CLOSED), LAST_FRAMES_MS));
      socket.connect(`tcp://${ipv6 ? `[${host}]` : host}:${port}`);
    } catch (error) {
      socket.close();
      throw error;
    }
    this.#receiveAll().catch((error: unknown) => this.close(messageOf(error)));
  }

  send(frame: Uint8Array): Promise<void> {
    return this.closeReason === undefined ? this.#enqueue(frame) : Promise.resolve();
  }

  protected release(): void {
    void this.#enqueue(GOODBYE).then(() => this.#socket.close());
  }

  async #receiveAll(): Promise<void> {
    while (this.closeReason === undefined) {
      const [frame = GOODBYE] = await this.#socket.receive();
      if (frame.length === 0) this.close(PEER_CLOSED);
      else if (this.admits(frame.length)) this.onFrame(frame);
    }
  }

  /** The binding allows one send at a time. */
  #enqueue(frame: Uint8Array): Promise<void> {
    return (this.#lastSend = this.#lastSend.then(() => this.#sendWhenRoom(frame)));
  }

  async #sendWhenRoom(frame: Uint8Array): Promise<void> {
    for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_RETRY_MS)) {
      try {
        return await this.#socket.send(frame);
      } catch (error) {
        if (errorCode(error) !== 'EAGAIN' || this.closeReason !== undefined) return this.close(PEER_CLOSED);
      }
      await sleep(pause);
    }
  }
}

export const zeromq: Carrier = { connect: (address) => new DealerLink(address) };
