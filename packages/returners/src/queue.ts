import { setTimeout as sleep } from 'node:timers/promises';
import { type Dict, errorCode, messageOf } from '@salt-ts/core/internal';

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
const BATCH = { records: 200, size: 2 ** 20 };
/** No later attempt would go differently. */
const FINAL_CODES = new Set(['returner-rejected', 'bad-config', 'not-serializable']);

export interface Parcel {
  readonly record: Dict;
  /** The length of its JSON. */
  readonly size: number;
}

export interface Destination {
  readonly oneAtATime: boolean;
  send(records: readonly Dict[]): Promise<void>;
  report(status: 'down' | 'up' | 'lost', detail: string, records?: readonly Dict[]): void;
}

/** Delivers records to one destination in order, and keeps trying while it is down. */
export class Queue {
  length = 0;
  size = 0;
  readonly destination: Destination;
  readonly #waiting: Parcel[] = [];
  readonly #closing = new AbortController();
  #running: Promise<void> | undefined;
  #isDown = false;

  constructor(destination: Destination) {
    this.destination = destination;
  }

  add(parcel: Parcel): void {
    this.#waiting.push(parcel);
    this.length += 1;
    this.size += parcel.size;
    this.#running ??= this.#run();
  }

  /** Never one that is on its way. */
  dropOldest(): boolean {
    const dropped = this.#waiting.splice(0, 1);
    this.#forget(dropped);
    return dropped.length > 0;
  }

  /** Makes one more attempt at once, and gives up at the first failure. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    // Records that arrive together leave together.
    await Promise.resolve();
    let pauseMs = FIRST_PAUSE_MS;
    // After a batch is rejected its records go singly, so that only the one at fault is lost.
    let singly = 0;
    while (this.#waiting.length > 0) {
      const batch = this.#takeBatch(singly > 0 || this.destination.oneAtATime ? 1 : BATCH.records);
      const failure = await this.#attempt(batch);
      if (!failure || (failure.isFinal && batch.length === 1)) {
        this.#forget(batch);
        if (failure) this.destination.report('lost', failure.message, recordsOf(batch));
        singly -= 1;
        pauseMs = FIRST_PAUSE_MS;
        continue;
      }
      this.#waiting.unshift(...batch);
      if (failure.isFinal) singly = batch.length;
      else if (this.#closing.signal.aborted) this.#giveUp(failure.message);
      else {
        if (!this.#isDown) this.destination.report('down', failure.message);
        this.#isDown = true;
        await sleep(pauseMs, undefined, { signal: this.#closing.signal, ref: false }).catch(() => {});
        pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
      }
    }
    this.#running = undefined;
  }

  async #attempt(batch: readonly Parcel[]): Promise<{ message: string; isFinal: boolean } | undefined> {
    try {
      await this.destination.send(recordsOf(batch));
    } catch (error) {
      const isFinal = FINAL_CODES.has(errorCode(error) ?? '');
      return { message: messageOf(error) || String(errorCode(error)), isFinal };
    }
    if (this.#isDown) this.destination.report('up', '');
    this.#isDown = false;
    return undefined;
  }

  #takeBatch(most: number): Parcel[] {
    let size = 0;
    const end = this.#waiting.findIndex((parcel, index) => index === most || (size += parcel.size) > BATCH.size);
    return this.#waiting.splice(0, end === -1 ? most : Math.max(1, end));
  }

  #giveUp(message: string): void {
    const lost = this.#waiting.splice(0);
    this.#forget(lost);
    this.destination.report('lost', message, recordsOf(lost));
  }

  #forget(parcels: readonly Parcel[]): void {
    this.length -= parcels.length;
    for (const { size } of parcels) this.size -= size;
  }
}

const recordsOf = (parcels: readonly Parcel[]): Dict[] => parcels.map(({ record }) => record);
