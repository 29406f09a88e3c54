import { LIMITS, Link } from '@salt-ts/transport/internal';

class PairedLink extends Link {
  other: PairedLink | undefined;

  constructor() {
    super(LIMITS.messageBytes);
  }

  async send(frame: Uint8Array): Promise<void> {
    // The sender must finish its own bookkeeping before an answer can come.
    await Promise.resolve();
    if (this.closeReason === undefined) this.other?.onFrame(frame);
  }

  protected release(): void {
    this.other?.close(this.closeReason ?? '');
  }
}

/** Two links in this process, each of which gets what the other sends. They close together. */
export function linkPair(): [Link, Link] {
  const [one, other] = [new PairedLink(), new PairedLink()];
  [one.other, other.other] = [other, one];
  return [one, other];
}
