import type { Socket } from 'node:net';
import { type Data, messageOf, type Value } from '@salt-ts/core/internal';
import type { ForeignPeer, ZmtpLink } from '@salt-ts/transport/internal';
import { pack } from '../wire/pack.js';
import { frame, FrameReader } from '../wire/tcp-frames.js';
import { unpack } from '../wire/unpack.js';

/** An envelope is flat, and all that a minion has to say is encrypted inside it. */
const MOST_ENVELOPE_VALUES = 1000;
const FIRST_LIMIT_BYTES = 4096;
/** With `zmq_filtering`, a minion subscribes to this topic and drops what comes without one. */
const BROADCAST = Buffer.from('broadcast');
const SUBSCRIBE = 1;

/** One of Salt's connections, whichever transport carries it. A fault closes it. */
export abstract class Connection {
  abstract readonly address: string | undefined;
  /** `reply` resolves once the answer has left this process. */
  onRequest: (message: Value, reply: (answer: Data) => Promise<void>) => void = () => {};
  /** Called when the peer says what it wants to be sent. */
  onSubscribe: () => void = () => {};
  onClose: (reason: string) => void = () => {};

  /** Sets how long a message from the peer may be. */
  abstract limit(bytes: number): void;
  abstract publish(publication: Buffer): Promise<void>;
  abstract close(reason: string): void;
}

export function connectionOf(peer: ForeignPeer): Connection {
  return peer.kind === 'tcp'
    ? new TcpConnection(peer.socket, peer.noteArriving)
    : new ZeromqConnection(peer.link, peer.kind, peer.address);
}

class ZeromqConnection extends Connection {
  readonly address: string | undefined;
  readonly #link: ZmtpLink;
  #topic: Buffer[] = [];

  constructor(link: ZmtpLink, kind: 'REQ' | 'SUB', address: string | undefined) {
    super();
    this.address = address;
    this.#link = link;
    link.onClose = (reason) => this.onClose(reason);
    link.onFrame = (bytes) => (kind === 'REQ' ? this.#takeRequest(bytes) : this.#takeSubscription(bytes));
  }

  limit(bytes: number): void {
    this.#link.maxFrameBytes = bytes;
  }

  publish(publication: Buffer): Promise<void> {
    return this.#link.sendParts([...this.#topic, publication]);
  }

  close(reason: string): void {
    this.#link.close(reason);
  }

  #takeRequest(bytes: Uint8Array): void {
    try {
      this.onRequest(unpack(bytes, MOST_ENVELOPE_VALUES), (answer) => this.#link.send(pack(answer)));
    } catch (error) {
      this.close(messageOf(error));
    }
  }

  #takeSubscription(bytes: Uint8Array): void {
    const topic = bytes.subarray(1);
    if (bytes[0] !== SUBSCRIBE || (topic.length > 0 && !BROADCAST.equals(topic))) return;
    this.#topic = topic.length > 0 ? [BROADCAST] : [];
    this.onSubscribe();
  }
}

class TcpConnection extends Connection {
  readonly address: string | undefined;
  readonly #socket: Socket;
  readonly #reader = new FrameReader(FIRST_LIMIT_BYTES, MOST_ENVELOPE_VALUES);
  #closeReason = 'the other side closed the connection';

  constructor(socket: Socket, noteArriving: (bytes: number) => void) {
    super();
    this.address = socket.remoteAddress;
    this.#socket = socket;
    socket.on('data', (chunk: Buffer) => {
      this.#take(chunk);
      noteArriving(this.#reader.heldBytes);
    });
    socket.on('error', (error) => this.close(error.message));
    socket.on('close', () => this.onClose(this.#closeReason));
    socket.resume();
  }

  limit(bytes: number): void {
    this.#reader.maxFrameBytes = bytes;
  }

  publish(publication: Buffer): Promise<void> {
    return this.#write(frame(publication));
  }

  close(reason: string): void {
    if (!this.#socket.destroyed) this.#closeReason = reason;
    this.#socket.destroy();
  }

  /** Only the port tells a request from a subscription, so each frame is offered as both. */
  #take(chunk: Buffer): void {
    try {
      for (const { head, body } of this.#reader.take(chunk)) {
        if (this.#socket.destroyed) return;
        this.onSubscribe();
        this.onRequest(body, (answer) => this.#write(frame(answer, head)));
      }
    } catch (error) {
      this.close(messageOf(error));
    }
  }

  #write(bytes: Buffer): Promise<void> {
    return new Promise((resolve) => this.#socket.write(bytes, () => resolve()));
  }
}
