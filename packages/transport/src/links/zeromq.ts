import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, messageOf } from '@salt-ts/core/internal';
import { Dealer, Router } from 'zeromq';
import { LIMITS } from '../limits.js';
import { type Address, type Carrier, LINGER_MS, Link, PEER_CLOSED } from './link.js';

/** A ROUTER cannot hang up on one peer, so an empty frame stands for that, in both directions. */
const GOODBYE = new Uint8Array();
const QUEUED_FRAMES = 64;
const LONGEST_RETRY_MS = 100;
/** Time for frames that arrived just before a disconnection to be read. */
const LAST_FRAMES_MS = 20;

const COMMON_OPTIONS = {
  maxMessageSize: LIMITS.frameBytes,
  sendHighWaterMark: QUEUED_FRAMES,
  receiveHighWaterMark: QUEUED_FRAMES,
  sendTimeout: 0,
};

/** One peer of a socket. A peer that reads slowly holds up only its own frames. */
class ZeromqLink extends Link {
  readonly #transmit: (frame: Uint8Array) => Promise<void>;
  readonly #onReleased: () => void;
  #lastSend = Promise.resolve();

  constructor(maxFrameBytes: number, transmit: (frame: Uint8Array) => Promise<void>, onReleased: () => void) {
    super(maxFrameBytes);
    this.#transmit = transmit;
    this.#onReleased = onReleased;
  }

  send(frame: Uint8Array): Promise<void> {
    return this.closeReason === undefined ? this.#enqueue(frame) : Promise.resolve();
  }

  receive(frame: Uint8Array): void {
    if (frame.length === 0) this.close(PEER_CLOSED);
    else if (this.admits(frame.length)) this.onFrame(frame);
  }

  protected release(): void {
    void this.#enqueue(GOODBYE).then(this.#onReleased);
  }

  #enqueue(frame: Uint8Array): Promise<void> {
    return (this.#lastSend = this.#lastSend.then(() => this.#sendWhenRoom(frame)));
  }

  async #sendWhenRoom(frame: Uint8Array): Promise<void> {
    for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_RETRY_MS)) {
      try {
        return await this.#transmit(frame);
      } catch (error) {
        if (errorCode(error) !== 'EAGAIN' || this.closeReason !== undefined) return this.close(PEER_CLOSED);
      }
      await sleep(pause);
    }
  }
}

/** Tells of a peer's disconnection with an empty frame from it. The binding has no name for the option. */
class NotifyingRouter extends Router {
  notifyOfDisconnections(): void {
    const [ZMQ_ROUTER_NOTIFY, ZMQ_NOTIFY_DISCONNECT] = [97, 2];
    (this as unknown as { setInt32Option(option: number, value: number): void }).setInt32Option(
      ZMQ_ROUTER_NOTIFY,
      ZMQ_NOTIFY_DISCONNECT,
    );
  }
}

const isIpv6 = ({ host }: Address): boolean => host.includes(':');
const endpoint = (address: Address): string =>
  `tcp://${isIpv6(address) ? `[${address.host}]` : address.host}:${address.port || '*'}`;

async function receiveAll(socket: Dealer | Router, onMessage: (parts: Buffer[]) => void): Promise<void> {
  for await (const parts of socket) onMessage(parts);
}

export const zeromq: Carrier = {
  connect(address) {
    // A new connection needs a new handshake, so ZeroMQ must not reconnect by itself.
    const socket = new Dealer({ ...COMMON_OPTIONS, ipv6: isIpv6(address), reconnectInterval: -1, linger: 0 });
    const link = new ZeromqLink(
      LIMITS.frameBytes,
      (frame) => socket.send(frame),
      () => socket.close(),
    );
    socket.events.on('close', () => link.close('ECONNREFUSED'));
    socket.events.on('disconnect', () => setTimeout(() => link.close(PEER_CLOSED), LAST_FRAMES_MS));
    socket.connect(endpoint(address));
    receiveAll(socket, ([frame = GOODBYE]) => link.receive(frame)).catch((error) => link.close(messageOf(error)));
    return link;
  },

  async listen(address, onLink) {
    const socket = new NotifyingRouter({
      ...COMMON_OPTIONS,
      ipv6: isIpv6(address),
      mandatory: true,
      backlog: LIMITS.handshakes,
      handshakeInterval: LIMITS.handshakeMs,
      linger: LINGER_MS,
    });
    socket.notifyOfDisconnections();
    await socket.bind(endpoint(address)).catch((error: unknown) => {
      socket.close();
      throw error;
    });
    const links = new Map<string, ZeromqLink>();
    // The binding allows one send at a time.
    let lastSend = Promise.resolve();
    const transmit = (peer: Buffer, frame: Uint8Array): Promise<void> => {
      const sent = lastSend.then(() => socket.send([peer, frame]));
      lastSend = sent.catch(() => {});
      return sent;
    };
    const receiving = receiveAll(socket, ([peer, frame = GOODBYE]) => {
      const key = peer?.toString('latin1') ?? '';
      if (peer && frame.length > 0 && !links.has(key)) {
        const link = new ZeromqLink(
          LIMITS.loginFrameBytes,
          (one) => transmit(peer, one),
          () => links.delete(key),
        );
        links.set(key, link);
        onLink(link);
      }
      links.get(key)?.receive(frame);
    });
    return {
      port: Number(socket.lastEndpoint?.split(':').at(-1)),
      async close() {
        await lastSend;
        socket.close();
        await receiving;
      },
    };
  },
};
