import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { type Data, messageOf } from '@salt-ts/core/internal';
import { decode, encode } from './codec/codec.js';
import type { Parsed } from './codec/schema.js';
import { Handshake } from './crypto/noise.js';
import type { KeyPair } from './crypto/x25519.js';
import { LIMITS } from './limits.js';
import { acceptLink, type ForeignPeer, yieldIfSilent } from './links/accept.js';
import type { Address, Link, Listener } from './links/link.js';
import { SecureLink } from './links/secure-link.js';
import { LOGIN, PROLOGUE, type Refusal } from './login.js';
import { PROTOCOL_VERSION } from './protocol.js';
import { Room } from './room.js';
import { Session } from './session.js';

/** A step of the handshake, and the heartbeats that may follow it before its turn comes. */
const MOST_WAITING_FRAMES = 8;

/** A peer that has proved that it holds `publicKey`. Until it is accepted, any message from it closes the link. */
export interface Applicant {
  readonly id: string;
  readonly publicKey: Uint8Array;
  /** The version of salt-ts that it runs. */
  readonly release: string;
  /** Whether it asks to be held while its key is pending. */
  readonly waits: boolean;
  /** The handshake's hash before its last message, which `rsa_proof` signs. */
  readonly transcript: Uint8Array;
  readonly rsa_proof?: Uint8Array | undefined;
  /** The IP address that it comes from. */
  readonly address?: string | undefined;
  accept(publishPort: number): Session;
  refuse(why: Refusal): void;
  /** Says that the key is pending and keeps the link, for `accept` or `refuse` later. */
  hold(onGone: () => void): void;
}

export interface ListenOptions extends Address {
  readonly transport: string;
  readonly keyPair: KeyPair;
  readonly onApplicant: (applicant: Applicant) => void;
  /** The master's RSA key from Salt, vouching for `keyPair`. */
  readonly endorsement?: Data | undefined;
  readonly onFailedLogin?: (reason: string) => void;
  /** Takes the peers that speak another protocol. Without it, they are closed. */
  readonly onForeign?: ((peer: ForeignPeer) => void) | undefined;
  /** The same for all of a process's listeners. */
  readonly room?: Room;
  readonly heartbeatMs?: number | undefined;
}

/** Takes minions' connections on one port. Closing the listener closes them all. */
export async function listen(options: ListenOptions): Promise<Listener> {
  const { room = new Room(), onForeign } = options;
  const links = new Set<Link>();
  const server = createServer({ noDelay: true }, (socket) => {
    if (!room.enter(socket)) return void socket.destroy();
    const handOver = (peer: ForeignPeer): void => {
      leaveHandshake();
      link.onClose = () => {};
      link.onArriving = (bytes) => room.noteArriving(link, bytes);
      socket.setKeepAlive(true, LIMITS.heartbeatMs * LIMITS.missedHeartbeats);
      onForeign?.(peer);
    };
    const link = acceptLink(options.transport, socket, onForeign && handOver);
    links.add(link);
    socket.on('close', () => links.delete(link));
    room.handshaking.add(link);
    const deadline = setTimeout(
      () => yieldIfSilent(link) || link.close('the handshake took too long'),
      LIMITS.handshakeMs,
    );
    const leaveHandshake = (): void => {
      clearTimeout(deadline);
      room.handshaking.delete(link);
    };
    link.onClose = (reason) => {
      leaveHandshake();
      options.onFailedLogin?.(reason);
    };
    answerHandshake(link, options, room, (handshake, claim) => {
      leaveHandshake();
      const secure = new SecureLink(link, handshake.split(), LIMITS.loginFrameBytes, options.heartbeatMs);
      options.onApplicant({
        ...claim,
        address: socket.remoteAddress,
        publicKey: Uint8Array.from(handshake.peerKey),
        ...verdicts(link, secure, room),
      });
    });
  });
  await once(server.listen({ host: options.host, port: options.port, backlog: LIMITS.handshakes }), 'listening');
  // A failed accept, as when descriptors run out, costs that one peer a retry.
  server.on('error', () => {});
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      const closed = new Promise<void>((resolve) => server.close(() => resolve()));
      for (const link of links) link.close('the master is stopping');
      return closed;
    },
  };
}

function answerHandshake(
  link: Link,
  options: ListenOptions,
  { turns }: Room,
  onDone: (handshake: Handshake, claim: Parsed<typeof LOGIN.claim> & Pick<Applicant, 'transcript'>) => void,
): void {
  let handshake: Handshake | undefined;
  const step = (frame: Uint8Array): void => {
    try {
      if (handshake) {
        const transcript = handshake.hash;
        return onDone(handshake, { ...LOGIN.claim(decode(handshake.read(frame)), 'the handshake'), transcript });
      }
      handshake = new Handshake('responder', PROLOGUE, options.keyPair);
      const { versions } = LOGIN.offer(decode(handshake.read(frame)), 'the handshake');
      const version = versions.includes(PROTOCOL_VERSION) ? PROTOCOL_VERSION : null;
      void link.send(handshake.write(encode({ version, time: Date.now(), endorsement: options.endorsement })));
      if (version === null) link.close(`it speaks only protocol ${versions.join(', ')}`);
    } catch (error) {
      link.close(messageOf(error));
    }
  };
  const frames: Uint8Array[] = [];
  const takeFrames = (): void => {
    for (const frame of frames.splice(0)) {
      // What follows the last step, such as a heartbeat, is for whoever has the link by then.
      if (link.closeReason === undefined) (link.onFrame === enqueue ? step : link.onFrame)(frame);
    }
  };
  const enqueue = (frame: Uint8Array): void => {
    if (frames.push(frame) > MOST_WAITING_FRAMES) link.close('too many frames came during the handshake');
    else if (frames.length === 1) turns.take(takeFrames);
  };
  link.onFrame = enqueue;
}

function verdicts(link: Link, secure: SecureLink, room: Room): Pick<Applicant, 'accept' | 'refuse' | 'hold'> {
  secure.onFrame = () => secure.close('a message came before the key was accepted');
  const tell = (verdict: Data): void => void secure.send(encode(verdict));
  return {
    accept(publishPort) {
      room.held.delete(secure);
      link.maxFrameBytes = LIMITS.frameBytes;
      secure.maxFrameBytes = LIMITS.messageBytes;
      secure.onArriving = (bytes) => room.noteArriving(secure, bytes);
      tell({ status: 'accepted', publish_port: publishPort });
      return new Session(secure);
    },
    refuse(why) {
      tell({ status: why });
      secure.close(why);
    },
    hold(onGone) {
      if (secure.closeReason !== undefined) return onGone();
      room.held.add(secure);
      secure.onClose = () => {
        room.held.delete(secure);
        onGone();
      };
      tell({ status: 'key-pending' });
    },
  };
}
