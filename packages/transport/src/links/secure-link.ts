import { type Ciphers, TAG_BYTES } from '../crypto/noise.js';
import { LIMITS } from '../limits.js';
import { Link } from './link.js';

/** The first byte inside each encrypted frame. */
const Kind = { last: 0, more: 1, heartbeat: 2 } as const;
const KIND_BYTES = Buffer.from(Object.values(Kind));
const PIECE_BYTES = LIMITS.frameBytes - TAG_BYTES - 1;

/** Encrypts messages of any allowed size into the bounded frames of another link, and notices when that falls silent. */
export class SecureLink extends Link {
  readonly #inner: Link;
  readonly #ciphers: Ciphers;
  readonly #heartbeat: NodeJS.Timeout;
  #pieces: Uint8Array[] = [];
  #held = 0;
  #silentBeats = 0;
  /** Told how much of an unfinished message is held, whenever that changes. */
  onArriving: ((bytes: number) => void) | undefined;

  constructor(inner: Link, ciphers: Ciphers, maxMessageBytes: number, heartbeatMs: number = LIMITS.heartbeatMs) {
    super(maxMessageBytes);
    this.#inner = inner;
    this.#ciphers = ciphers;
    this.#heartbeat = setInterval(() => this.#beat(), heartbeatMs).unref();
    inner.onFrame = (frame) => this.#take(frame);
    inner.onClose = (reason) => this.close(reason);
    if (inner.closeReason !== undefined) this.close(inner.closeReason);
  }

  send(message: Uint8Array): Promise<void> {
    let at = 0;
    while (message.length - at > PIECE_BYTES)
      void this.#sendPiece(Kind.more, message.subarray(at, (at += PIECE_BYTES)));
    return this.#sendPiece(Kind.last, message.subarray(at));
  }

  protected release(): void {
    clearInterval(this.#heartbeat);
    this.#dropPieces();
    this.#inner.close(this.closeReason ?? '');
  }

  #sendPiece(kind: number, piece: Uint8Array): Promise<void> {
    return this.#inner.send(this.#ciphers.sending.seal([KIND_BYTES.subarray(kind, kind + 1), piece]));
  }

  // Beats are counted, not timed, so a process that was itself held up does not blame its peer.
  #beat(): void {
    if (++this.#silentBeats > LIMITS.missedHeartbeats) this.close('the other side stopped answering');
    else void this.#sendPiece(Kind.heartbeat, new Uint8Array());
  }

  #take(frame: Uint8Array): void {
    let plain: Uint8Array;
    try {
      plain = this.#ciphers.receiving.open(frame);
    } catch {
      return this.close('a frame was altered, repeated or out of order');
    }
    this.#silentBeats = 0;
    const [kind, piece] = [plain[0], plain.subarray(1)];
    if (kind === Kind.heartbeat) return;
    // Only full pieces may promise more, which bounds how many are held.
    if (kind !== Kind.last && !(kind === Kind.more && piece.length === PIECE_BYTES))
      return this.close('a frame is malformed');
    if (!this.admits((this.#held += piece.length))) return;
    if (kind === Kind.more) {
      this.#pieces.push(piece);
      return this.onArriving?.(this.#held);
    }
    const message = this.#pieces.length === 0 ? piece : Buffer.concat([...this.#pieces, piece]);
    this.#dropPieces();
    this.onFrame(message);
  }

  #dropPieces(): void {
    this.#held = 0;
    if (this.#pieces.length === 0) return;
    this.#pieces = [];
    this.onArriving?.(0);
  }
}
