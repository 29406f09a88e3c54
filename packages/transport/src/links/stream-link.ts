import type { Socket } from 'node:net';
import { errorCode } from '@salt-ts/core/internal';
import { LINGER_MS, Link, PEER_CLOSED } from './link.js';

const HEADER_BYTES = 4;

/** Frames on a TCP or Unix socket, each after its length. */
export class StreamLink extends Link {
  readonly #socket: Socket;
  #chunks: Buffer[] = [];
  #held = 0;
  #needed = HEADER_BYTES;

  constructor(socket: Socket, maxFrameBytes: number) {
    super(maxFrameBytes);
    this.#socket = socket;
    socket.on('data', (chunk: Buffer) => this.#take(chunk));
    socket.on('error', (error) => this.close(errorCode(error) ?? error.message));
    socket.on('close', () => this.close(PEER_CLOSED));
  }

  send(frame: Uint8Array): Promise<void> {
    if (this.closeReason !== undefined) return Promise.resolve();
    const header = Buffer.allocUnsafe(HEADER_BYTES);
    header.writeUInt32BE(frame.length);
    return new Promise((resolve) => {
      this.#socket.cork();
      this.#socket.write(header);
      this.#socket.write(frame, () => resolve());
      this.#socket.uncork();
    });
  }

  protected release(): void {
    this.#chunks = [];
    if (this.#socket.connecting || this.#socket.writableLength === 0) {
      this.#socket.destroy();
      return;
    }
    this.#socket.destroySoon();
    setTimeout(() => this.#socket.destroy(), LINGER_MS).unref();
  }

  #take(chunk: Buffer): void {
    if (this.closeReason !== undefined) return;
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    if (this.#held < this.#needed) return;
    let rest = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    for (;;) {
      const length = rest.length < HEADER_BYTES ? 0 : rest.readUInt32BE();
      if (!this.admits(length)) return;
      this.#needed = HEADER_BYTES + length;
      if (rest.length < this.#needed) break;
      this.onFrame(rest.subarray(HEADER_BYTES, this.#needed));
      rest = rest.subarray(this.#needed);
    }
    this.#chunks = rest.length === 0 ? [] : [rest];
    this.#held = rest.length;
  }
}
