import { type Data, SaltError, type Value } from '@salt-ts/core/internal';
import type { Address, Dialer, Line } from './line.js';

/** Each may keep one of the master's few workers busy. */
const MOST_LINES = 4;
const SPARE_LINE_MS = 5000;

interface Slot {
  readonly line: Line;
  waiter?: { resolve: (answer: Value) => void; reject: (error: SaltError) => void } | undefined;
  timer?: NodeJS.Timeout;
}

/** The master's return port. A line carries one request at a time, so a slow one gets company. */
export class ReturnPort {
  /** Whether anything listened there. */
  wasReached = false;
  readonly #dialer: Dialer;
  readonly #address: Address;
  readonly #slots = new Set<Slot>();
  readonly #awaitingLine: (() => void)[] = [];
  readonly #closing = new AbortController();

  constructor(dialer: Dialer, address: Address) {
    this.#dialer = dialer;
    this.#address = address;
  }

  /** Aborted, with the reason as text, when this side closes or any line is lost. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** Rejects with `disconnected` or `no-answer`. */
  async exchange(message: Data, timeoutMs: number): Promise<Value> {
    let slot = this.#freeSlot();
    while (!slot) {
      await new Promise<void>((resume) => this.#awaitingLine.push(resume));
      slot = this.#freeSlot();
    }
    const taken = slot;
    clearTimeout(taken.timer);
    try {
      return await new Promise((resolve, reject) => {
        taken.waiter = { resolve, reject };
        taken.timer = setTimeout(
          () => this.#drop(taken, new SaltError('no-answer', `no answer in ${timeoutMs / 1000} s`)),
          timeoutMs,
        );
        taken.line.send(message);
      });
    } finally {
      this.#release(taken);
    }
  }

  close(reason: string): void {
    if (this.closed.aborted) return;
    this.#closing.abort(reason);
    for (const slot of this.#slots) this.#drop(slot, new SaltError('disconnected', reason));
    for (const resume of this.#awaitingLine.splice(0)) resume();
  }

  #freeSlot(): Slot | undefined {
    if (this.closed.aborted) throw new SaltError('disconnected', String(this.closed.reason));
    for (const slot of this.#slots) if (!slot.waiter) return slot;
    if (this.#slots.size >= MOST_LINES) return undefined;
    const slot: Slot = {
      line: this.#dialer.requests(this.#address, {
        onConnect: () => (this.wasReached = true),
        onMessage: (answer) => slot.waiter?.resolve(answer),
        onEnd: (reason) => this.#slots.has(slot) && this.close(reason),
      }),
    };
    this.#slots.add(slot);
    return slot;
  }

  #release(slot: Slot): void {
    clearTimeout(slot.timer);
    slot.waiter = undefined;
    slot.timer = setTimeout(() => this.#slots.size > 1 && this.#drop(slot), SPARE_LINE_MS).unref();
    this.#awaitingLine.shift()?.();
  }

  #drop(slot: Slot, error?: SaltError): void {
    if (!this.#slots.delete(slot)) return;
    slot.line.close();
    if (error) slot.waiter?.reject(error);
  }
}
