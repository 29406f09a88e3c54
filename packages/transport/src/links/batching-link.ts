import { StreamLink } from './stream-link.js';

/** A batch takes no more frames once it is this large. */
const BATCH_BYTES = 2 ** 18;

class Batch {
  readonly parts: Uint8Array[] = [];
  bytes = 0;
  markSent!: () => void;
  readonly sent = new Promise<void>((resolve) => (this.markSent = resolve));

  /** One buffer takes far less memory than hundreds of parts. A large frame is not worth copying. */
  compact(): Uint8Array[] {
    if (this.parts.length > 1 && this.bytes < 2 * BATCH_BYTES) this.parts.push(Buffer.concat(this.parts.splice(0)));
    return this.parts;
  }
}

/**
 * For a peer that gets frames by the thousand, and may stop reading: what one turn sends is written at once, and
 * what the peer has not taken stays here, where it can be given up.
 */
export class BatchingLink extends StreamLink {
  readonly #batches: Batch[] = [];
  #waitingSince: number | undefined;

  override get stalledMs(): number {
    return this.#waitingSince === undefined ? 0 : performance.now() - this.#waitingSince;
  }

  override discardUnsent(): void {
    for (const batch of this.#batches.splice(0)) batch.markSent();
  }

  protected override write(header: Uint8Array, frame: Uint8Array): Promise<void> {
    if (this.closeReason !== undefined) return Promise.resolve();
    let batch = this.#batches.at(-1);
    if (!batch || batch.bytes >= BATCH_BYTES) {
      batch?.compact();
      this.#batches.push((batch = new Batch()));
    }
    batch.parts.push(header, frame);
    batch.bytes += header.length + frame.length;
    if (this.#waitingSince === undefined) {
      this.#waitingSince = performance.now();
      process.nextTick(() => this.#writeNext());
    }
    return batch.sent;
  }

  /** There is no deadline, so a peer that was stopped still learns why it was dropped. */
  protected override hangUp(): void {
    while (this.#batches.length > 0) this.#writeNext();
    this.socket.destroySoon();
  }

  #writeNext(): void {
    const batch = this.#batches.shift();
    this.#waitingSince = batch && performance.now();
    if (!batch) return;
    const parts = batch.compact();
    const written = (): void => {
      batch.markSent();
      this.#writeNext();
    };
    this.socket.cork();
    parts.forEach((part, index) => this.socket.write(part, index === parts.length - 1 ? written : undefined));
    this.socket.uncork();
  }
}
