import type { Socket } from 'node:net';
import { LIMITS } from '../limits.js';
import type { SocketLink } from './socket-link.js';
import { StreamLink } from './stream-link.js';
import { ZmtpLink } from './zmtp-link.js';

/** A peer that does not speak our protocol. Whoever takes it must also time it out and close it. */
export type ForeignPeer =
  | { readonly kind: 'REQ' | 'SUB'; readonly link: ZmtpLink; readonly address: string | undefined }
  /** It is paused, with all that it has sent still to be read. Its reader says how much of a message it holds. */
  | { readonly kind: 'tcp'; readonly socket: Socket; readonly noteArriving: (bytes: number) => void };

type ForeignListener = (peer: ForeignPeer) => void;

/** The link for a connection that a listener has taken. */
export function acceptLink(transport: string, socket: Socket, onForeign?: ForeignListener): SocketLink {
  if (transport === 'tcp')
    return onForeign ? new SortingLink(socket, onForeign) : new StreamLink(socket, LIMITS.loginFrameBytes);
  const link = new ZmtpLink(socket);
  link.onForeign = onForeign && ((kind) => onForeign({ kind, link, address: socket.remoteAddress }));
  return link;
}

/** Salt's tcp clients connect again when their master is back, and then say nothing until they need to. */
export function yieldIfSilent(link: SocketLink): boolean {
  return link instanceof SortingLink && link.handOver();
}

/** Our first frame is short, so its length begins with a zero. */
class SortingLink extends StreamLink {
  #onForeign: ForeignListener | undefined;

  constructor(socket: Socket, onForeign: ForeignListener) {
    super(socket, LIMITS.loginFrameBytes);
    this.#onForeign = onForeign;
  }

  protected override receive(chunk: Buffer): void {
    if (chunk[0] === 0) this.#onForeign = undefined;
    if (!this.handOver(chunk)) super.receive(chunk);
  }

  /** False once it is known whose peer this is. */
  handOver(unread?: Buffer): boolean {
    const onForeign = this.#onForeign;
    if (!onForeign) return false;
    this.#onForeign = undefined;
    this.socket.removeAllListeners('data').pause();
    if (unread) this.socket.unshift(unread);
    const noteArriving = (bytes: number): void => this.onArriving?.(this.closeReason === undefined ? bytes : 0);
    onForeign({ kind: 'tcp', socket: this.socket, noteArriving });
    return true;
  }
}
