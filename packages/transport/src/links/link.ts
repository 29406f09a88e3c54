/** One connection that carries whole frames in order. It knows nothing of what they hold. */
export abstract class Link {
  /** A longer incoming frame closes the link. */
  maxFrameBytes: number;
  onFrame: (frame: Uint8Array) => void = () => {};
  onClose: (reason: string) => void = () => {};
  #closeReason: string | undefined;

  constructor(maxFrameBytes: number) {
    this.maxFrameBytes = maxFrameBytes;
  }

  get closeReason(): string | undefined {
    return this.#closeReason;
  }

  /** Resolves once the frame has left this process's queue, or the link has closed. The frame must not be reused. */
  abstract send(frame: Uint8Array): Promise<void>;

  /** How long the peer has taken nothing of what waits for it, if the link can tell. */
  get stalledMs(): number {
    return 0;
  }

  /** Gives up the frames that have not begun to leave, if the link can. */
  discardUnsent(): void {}

  /** Frames that were sent before still go out, if the peer takes them soon. */
  close(reason: string): void {
    if (this.#closeReason !== undefined) return;
    this.#closeReason = reason;
    this.release();
    this.onClose(reason);
  }

  /** Whether a frame of this length may be taken. If not, the link is closed. */
  protected admits(length: number): boolean {
    if (length > this.maxFrameBytes)
      this.close(`a frame of ${length} bytes is over the limit of ${this.maxFrameBytes}`);
    return this.#closeReason === undefined;
  }

  protected abstract release(): void;
}

export const PEER_CLOSED = 'the other side closed the connection';
/** How long a closing link may take to send what it still holds. */
export const LINGER_MS = 1000;

export interface Address {
  /** An IP address. */
  readonly host: string;
  readonly port: number;
}

export interface Listener {
  readonly port: number;
  close(): Promise<void>;
}
