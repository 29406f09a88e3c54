import { SocketLink } from './socket-link.js';

const HEADER_BYTES = 4;

/** Frames on a TCP or Unix socket, each after its length. */
export class StreamLink extends SocketLink {
  send(frame: Uint8Array): Promise<void> {
    const header = Buffer.allocUnsafe(HEADER_BYTES);
    header.writeUInt32BE(frame.length);
    return this.write(header, frame);
  }

  protected measure(bytes: Buffer, at: number): number {
    const length = bytes.length - at < HEADER_BYTES ? 0 : bytes.readUInt32BE(at);
    this.admits(length);
    return HEADER_BYTES + length;
  }

  protected takeUnit(bytes: Buffer, at: number, end: number): void {
    this.onFrame(bytes.subarray(at + HEADER_BYTES, end));
  }
}
