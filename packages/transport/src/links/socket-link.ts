import type { Socket } from 'node:net';
import { errorCode } from '@salt-ts/core/internal';
import { LINGER_MS, Link, PEER_CLOSED } from './link.js';

/** Up to here, copying a frame behind its header costs less than writing the two apart. */
const JOIN_BYTES = 4096;
const SENT = Promise.resolve();
const NOTHING = Buffer.alloc(0);

/** A link on a TCP or Unix socket. A subclass says how frames are marked off. */
export abstract class SocketLink extends Link {
  /** Told how much of an unfinished frame is held. */
  onArriving: ((bytes: number) => void) | undefined;
  protected readonly socket: Socket;
  #chunks: Buffer[] = [];
  #held = 0;
  #needed = 1;

  constructor(socket: Socket, maxFrameBytes: number) {
    super(maxFrameBytes);
    this.socket = socket;
    socket.on('data', (chunk: Buffer) => {
      this.receive(chunk);
      this.onArriving?.(this.#held);
    });
    socket.on('error', (error) => this.close(errorCode(error) ?? error.message));
    socket.on('close', () => this.close(PEER_CLOSED));
  }

  get unsentBytes(): number {
    return this.socket.writableLength;
  }

  /** How long the unit at `at` is, or how much of it must be there to tell. It may close the link. */
  protected abstract measure(bytes: Buffer, at: number): number;

  protected abstract takeUnit(bytes: Buffer, at: number, end: number): void;

  protected write(header: Uint8Array, frame: Uint8Array): Promise<void> {
    if (this.closeReason !== undefined) return SENT;
    const { socket } = this;
    if (frame.length <= JOIN_BYTES) socket.write(Buffer.concat([header, frame]));
    else {
      socket.cork();
      socket.write(header);
      socket.write(frame);
      socket.uncork();
    }
    // Nearly every write is over at once.
    return socket.writableLength === 0 ? SENT : new Promise((resolve) => socket.write(NOTHING, () => resolve()));
  }

  protected receive(chunk: Buffer): void {
    if (this.closeReason !== undefined) return;
    this.#held += chunk.length;
    if (this.#held < this.#needed) return void this.#chunks.push(chunk);
    const bytes = this.#chunks.length === 0 ? chunk : Buffer.concat([...this.#chunks.splice(0), chunk]);
    let at = 0;
    for (;;) {
      this.#needed = this.measure(bytes, at);
      if (this.closeReason !== undefined) return;
      if (at + this.#needed > bytes.length) break;
      this.takeUnit(bytes, at, (at += this.#needed));
    }
    this.#held = bytes.length - at;
    if (this.#held > 0) this.#chunks.push(bytes.subarray(at));
  }

  protected release(): void {
    this.#chunks = [];
    this.#held = 0;
    this.onArriving?.(0);
    this.hangUp();
  }

  protected hangUp(): void {
    if (this.socket.connecting || this.socket.writableLength === 0) return void this.socket.destroy();
    this.socket.destroySoon();
    setTimeout(() => this.socket.destroy(), LINGER_MS).unref();
  }
}
