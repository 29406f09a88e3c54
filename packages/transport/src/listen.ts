import { type Data, messageOf } from '@salt-ts/core/internal';
import { decode, encode } from './codec/codec.js';
import { Handshake } from './crypto/noise.js';
import type { KeyPair } from './crypto/x25519.js';
import { LIMITS } from './limits.js';
import { type Address, type Link, type Listener, loadCarrier } from './links/link.js';
import { SecureLink } from './links/secure-link.js';
import { LOGIN, PROLOGUE, type Refusal } from './login.js';
import { PROTOCOL_VERSION } from './protocol.js';
import { Session } from './session.js';

/** A peer that has proved that it holds `publicKey`. Until it is accepted, any message from it closes the link. */
export interface Applicant {
  readonly id: string;
  readonly publicKey: Uint8Array;
  /** The version of salt-ts that it runs. */
  readonly release: string;
  /** Whether it asks to be held while its key is pending. */
  readonly waits: boolean;
  accept(publishPort: number): Session;
  refuse(why: Refusal): void;
  /** Says that the key is pending and keeps the link, for `accept` or `refuse` later. */
  hold(onGone: () => void): void;
}

export interface ListenOptions extends Address {
  readonly transport: string;
  readonly keyPair: KeyPair;
  readonly onApplicant: (applicant: Applicant) => void;
  readonly onFailedLogin?: (reason: string) => void;
  readonly heartbeatMs?: number | undefined;
}

/** Takes minions' connections on one port. Closing the listener closes them all. */
export async function listen(options: ListenOptions): Promise<Listener> {
  const carrier = await loadCarrier(options.transport);
  const handshaking = new Set<Link>();
  const established = new Set<Link>();
  const listener = await carrier.listen({ host: options.host, port: options.port }, (link) => {
    // The oldest gives way, so that idle connections cannot keep real minions out.
    if (handshaking.size >= LIMITS.handshakes) handshaking.values().next().value?.close('too many handshakes at once');
    handshaking.add(link);
    const deadline = setTimeout(() => link.close('the handshake took too long'), LIMITS.handshakeMs);
    const leaveHandshake = (): void => {
      clearTimeout(deadline);
      handshaking.delete(link);
    };
    link.onClose = (reason) => {
      leaveHandshake();
      options.onFailedLogin?.(reason);
    };
    answerHandshake(link, options, (applicant) => {
      leaveHandshake();
      established.add(link);
      const closeSecureLink = link.onClose;
      link.onClose = (reason) => {
        established.delete(link);
        closeSecureLink(reason);
      };
      options.onApplicant(applicant);
    });
  });
  return {
    port: listener.port,
    close() {
      for (const link of [...handshaking, ...established]) link.close('the master is stopping');
      return listener.close();
    },
  };
}

function answerHandshake(link: Link, options: ListenOptions, onDone: (applicant: Applicant) => void): void {
  let handshake: Handshake | undefined;
  link.onFrame = (frame) => {
    try {
      if (handshake) return onDone(readClaim(link, handshake, frame, options.heartbeatMs));
      handshake = new Handshake('responder', PROLOGUE, options.keyPair);
      const { versions } = LOGIN.offer(decode(handshake.read(frame)), 'the handshake');
      const version = versions.includes(PROTOCOL_VERSION) ? PROTOCOL_VERSION : null;
      void link.send(handshake.write(encode({ version })));
      if (version === null) link.close(`it speaks only protocol ${versions.join(', ')}`);
    } catch (error) {
      link.close(messageOf(error));
    }
  };
}

function readClaim(link: Link, handshake: Handshake, frame: Uint8Array, heartbeatMs?: number): Applicant {
  const claim = LOGIN.claim(decode(handshake.read(frame)), 'the handshake');
  const secure = new SecureLink(link, handshake.split(), LIMITS.loginFrameBytes, heartbeatMs);
  secure.onFrame = () => secure.close('a message came before the key was accepted');
  const tell = (verdict: Data): void => void secure.send(encode(verdict));
  return {
    ...claim,
    publicKey: handshake.peerKey,
    accept(publishPort) {
      link.maxFrameBytes = LIMITS.frameBytes;
      secure.maxFrameBytes = LIMITS.messageBytes;
      tell({ status: 'accepted', publish_port: publishPort });
      return new Session(secure);
    },
    refuse(why) {
      tell({ status: why });
      secure.close(why);
    },
    hold(onGone) {
      secure.onClose = onGone;
      tell({ status: 'key-pending' });
    },
  };
}
