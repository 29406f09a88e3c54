import type { Socket } from 'node:net';
import { LIMITS } from '../limits.js';
import { LINGER_MS, PEER_CLOSED } from './link.js';
import { SocketLink } from './socket-link.js';

const Flag = { more: 1, long: 2, command: 4 } as const;
const GREETING_BYTES = 64;
const MECHANISM = 'NULL'.padEnd(20, '\0');
const MECHANISM_AT = 12;
/** The signature, version 3.0, and no security of ZeroMQ's own. */
const GREETING = Buffer.from(`\xff\0\0\0\0\0\0\0\x01\x7f\x03\0${MECHANISM}`.padEnd(GREETING_BYTES, '\0'), 'latin1');
const LONGEST_SHORT_FRAME = 255;
/** The parts that a REQ puts before its request, and wants back before the reply. */
const MOST_ENVELOPE_PARTS = 2;

/** The type of socket that we are to each type of peer. */
const COUNTERPARTS = { ROUTER: 'DEALER', DEALER: 'ROUTER', REQ: 'ROUTER', SUB: 'PUB' } as const;
type PeerType = keyof typeof COUNTERPARTS;

/**
 * One ZeroMQ connection, in ZMTP 3.0 (rfc.zeromq.org/spec/23). libzmq's own ROUTER will not do on a port that strangers
 * reach: it keeps the parts of an unfinished message without bound, and cannot hang up on a peer. Its DEALER takes
 * three more descriptors and a thread to tell that a connection has ended.
 */
export class ZmtpLink extends SocketLink {
  /** Takes a listener's peer that is not a DEALER. Without it, such a peer is closed. */
  onForeign: ((type: 'REQ' | 'SUB') => void) | undefined;
  readonly #nativePeer: PeerType;
  /** What a dialer was given to send before its peer was ready. */
  readonly #early: Uint8Array[] = [];
  #isGreeted = false;
  #peerType: PeerType | undefined;
  #nextEnvelope: Uint8Array[] = [];
  #envelope: Uint8Array[] = [];

  constructor(socket: Socket, role: 'listener' | 'dialer' = 'listener') {
    super(socket, role === 'dialer' ? LIMITS.frameBytes : LIMITS.loginFrameBytes);
    this.#nativePeer = role === 'dialer' ? 'ROUTER' : 'DEALER';
    socket.cork();
    socket.write(GREETING);
    if (role === 'dialer') this.#sendReady('ROUTER');
    socket.uncork();
  }

  send(frame: Uint8Array): Promise<void> {
    if (!this.#peerType) return Promise.resolve(void this.#early.push(frame));
    return this.#envelope.length === 0 ? this.#sendFrame(0, frame) : this.sendParts([...this.#envelope, frame]);
  }

  sendParts(parts: readonly Uint8Array[]): Promise<void> {
    this.socket.cork();
    const sent = parts.map((part, index) => this.#sendFrame(index < parts.length - 1 ? Flag.more : 0, part));
    this.socket.uncork();
    return sent.at(-1) ?? Promise.resolve();
  }

  protected measure(bytes: Buffer, at: number): number {
    const flags = bytes[at];
    if (flags === undefined) return 1;
    if (!this.#isGreeted) {
      if (flags !== GREETING[0]) this.close('the other side does not speak ZeroMQ');
      return GREETING_BYTES;
    }
    const header = headerBytes(flags);
    if (at + header > bytes.length) return header;
    const length = flags & Flag.long ? Number(bytes.readBigUInt64BE(at + 1)) : bytes.readUInt8(at + 1);
    if (flags & Flag.more && !this.#mayBeEnvelope(length)) this.close('a message has too many parts');
    this.admits(length);
    return header + length;
  }

  protected takeUnit(bytes: Buffer, at: number, end: number): void {
    if (!this.#isGreeted) return this.#takeGreeting(bytes.subarray(at, end));
    const flags = bytes.readUInt8(at);
    const body = bytes.subarray(at + headerBytes(flags), end);
    if (flags & Flag.command) return this.#takeCommand(body);
    if (!this.#peerType) return this.close('a message came before the ZeroMQ handshake');
    if (flags & Flag.more) return void this.#nextEnvelope.push(Uint8Array.from(body));
    if (this.#peerType === 'REQ') this.#envelope = this.#nextEnvelope.splice(0);
    if (this.#peerType === this.#nativePeer && body.length === 0) this.close(PEER_CLOSED);
    else this.onFrame(body);
  }

  /** libzmq drops what it has not handed over when a connection ends, so a DEALER is asked to hang up first. */
  protected override hangUp(): void {
    if (this.#peerType !== 'DEALER' || this.closeReason === PEER_CLOSED || !this.socket.writable) return super.hangUp();
    this.socket.write(headerOf(0, 0));
    setTimeout(() => this.socket.destroy(), LINGER_MS).unref();
  }

  #mayBeEnvelope(length: number): boolean {
    return this.#peerType === 'REQ' && this.#nextEnvelope.length < MOST_ENVELOPE_PARTS && length <= LONGEST_SHORT_FRAME;
  }

  #takeGreeting(greeting: Buffer): void {
    const mechanism = greeting.toString('latin1', MECHANISM_AT, MECHANISM_AT + MECHANISM.length);
    this.#isGreeted = greeting[9] === GREETING[9] && greeting.readUInt8(10) >= 3 && mechanism === MECHANISM;
    if (!this.#isGreeted) this.close('the other side speaks a ZeroMQ older than 3.0, or asks for its security');
  }

  #takeCommand(body: Buffer): void {
    const name = body.toString('latin1', 1, 1 + (body[0] ?? 0));
    const data = body.subarray(1 + name.length);
    if (this.#peerType) {
      // A peer that does not read its answers gets no more of them.
      if (name === 'PING' && this.unsentBytes === 0) this.#sendCommand('PONG', data.subarray(2, 18));
      return;
    }
    const type = name === 'READY' ? propertyOf(data, 'socket-type') : undefined;
    const foreign = this.onForeign && (type === 'REQ' || type === 'SUB') ? type : undefined;
    this.#peerType = type === this.#nativePeer ? this.#nativePeer : foreign;
    if (!this.#peerType)
      return this.close(`the other side is a ZeroMQ socket of type ${type?.slice(0, 20) ?? 'unknown'}`);
    if (this.#peerType !== 'ROUTER') this.#sendReady(this.#peerType);
    for (const frame of this.#early.splice(0)) void this.send(frame);
    if (foreign) this.onForeign?.(foreign);
  }

  #sendReady(to: PeerType): void {
    const ours = COUNTERPARTS[to];
    this.#sendCommand('READY', Buffer.from(`\x0bSocket-Type\0\0\0${String.fromCharCode(ours.length)}${ours}`));
  }

  #sendCommand(name: string, data: Uint8Array): void {
    void this.#sendFrame(Flag.command, Buffer.concat([Uint8Array.of(name.length), Buffer.from(name), data]));
  }

  #sendFrame(flags: number, body: Uint8Array): Promise<void> {
    return this.write(headerOf(flags, body.length), body);
  }
}

const headerBytes = (flags: number): number => (flags & Flag.long ? 9 : 2);

function headerOf(flags: number, length: number): Buffer {
  const marked = length > LONGEST_SHORT_FRAME ? flags | Flag.long : flags;
  const header = Buffer.allocUnsafe(headerBytes(marked));
  header[0] = marked;
  if (marked === flags) header[1] = length;
  else header.writeBigUInt64BE(BigInt(length), 1);
  return header;
}

/** Each property is a name after 1 byte of length, and a value after 4. */
function propertyOf(properties: Buffer, wanted: string): string | undefined {
  for (let at = 0; at < properties.length;) {
    const nameEnd = at + 1 + properties.readUInt8(at);
    if (nameEnd + 4 > properties.length) return undefined;
    const end = nameEnd + 4 + properties.readUInt32BE(nameEnd);
    if (properties.toString('latin1', at + 1, nameEnd).toLowerCase() === wanted)
      return properties.toString('latin1', nameEnd + 4, end);
    at = end;
  }
  return undefined;
}
