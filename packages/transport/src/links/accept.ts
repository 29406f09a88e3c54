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

/** Our first frame is short, so its length begins with a zero. */
class SortingLink extends StreamLink {
  #onForeign: ForeignListener | undefined;

  constructor(socket: Socket, onForeign: ForeignListener) {
    super(socket, LIMITS.loginFrameBytes);
    this.#onForeign = onForeign;
  }

  protected override receive(chunk: Buffer): void {
    const onForeign = this.#onForeign;
    this.#onForeign = undefined;
    if (!onForeign || chunk[0] === 0) return super.receive(chunk);
    this.socket.removeAllListeners('data').pause().unshift(chunk);
    const noteArriving = (bytes: number): void => this.onArriving?.(this.closeReason === undefined ? bytes : 0);
    onForeign({ kind: 'tcp', socket: this.socket, noteArriving });
  }
}
