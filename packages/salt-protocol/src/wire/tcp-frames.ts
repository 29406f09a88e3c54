import { type Data, type Dict, isDict, SaltError, type Value } from '@salt-ts/core/internal';
import { headerAt } from '@salt-ts/transport/internal';
import { pack } from './pack.js';
import { unpack } from './unpack.js';

export interface Frame {
  /** `mid` in it pairs a reply with its request. */
  readonly head: Dict;
  readonly body: Value;
}

/** One message of Salt's `tcp` transport. */
export function frame(body: Data, head: Data = {}): Buffer {
  return pack({ head, body });
}

/** Splits a stream into frames. They have no length prefix, so it walks the msgpack, each byte of it once. */
export class FrameReader {
  /** May be raised once the peer is known. */
  maxFrameBytes: number;
  readonly #maxValues: number | undefined;
  #bytes: Buffer = Buffer.alloc(0);
  #held = 0;
  #walked = 0;
  #valuesAwaited = 1;

  constructor(maxFrameBytes: number, maxValues?: number) {
    this.maxFrameBytes = maxFrameBytes;
    this.#maxValues = maxValues;
  }

  /** Of a frame that is not complete yet. */
  get heldBytes(): number {
    return this.#held;
  }

  /** The frames that this chunk completes. After a throw the stream cannot be read on. */
  take(chunk: Buffer): Frame[] {
    this.#append(chunk);
    const frames: Frame[] = [];
    while (this.#walkToEnd()) {
      const message = unpack(this.#bytes.subarray(0, this.#walked), this.#maxValues);
      const head = isDict(message) ? message.get('head') : undefined;
      if (!isDict(message) || !isDict(head)) throw new SaltError('bad-message', 'a frame has no head');
      frames.push({ head, body: message.get('body') ?? null });
      this.#held -= this.#walked;
      this.#bytes = this.#held === 0 ? Buffer.alloc(0) : this.#bytes.subarray(this.#walked);
      [this.#walked, this.#valuesAwaited] = [0, 1];
    }
    return frames;
  }

  #append(chunk: Buffer): void {
    const needed = this.#held + chunk.length;
    if (this.#held === 0) this.#bytes = chunk;
    else if (needed <= this.#bytes.length) chunk.copy(this.#bytes, this.#held);
    else this.#bytes = Buffer.concat([this.#bytes.subarray(0, this.#held), chunk], 2 * needed);
    this.#held = needed;
  }

  #walkToEnd(): boolean {
    const bytes = this.#bytes.subarray(0, this.#held);
    while (this.#valuesAwaited > 0) {
      const header = headerAt(bytes, this.#walked);
      if (!header) return false;
      const holdsValues = header.kind === 'array' || header.kind === 'map';
      this.#walked = header.start + (holdsValues ? 0 : header.length);
      this.#valuesAwaited += (holdsValues ? header.length : 0) - 1;
      if (this.#walked + this.#valuesAwaited > this.maxFrameBytes)
        throw new SaltError('bad-message', `a frame is over the limit of ${this.maxFrameBytes} bytes`);
    }
    return this.#walked <= this.#held;
  }
}
