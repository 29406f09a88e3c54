import { isDict, type Value } from '@salt-ts/core/internal';

/** Returns of one job that follow each other this closely are a burst. */
const LULL_MS = 25;
/** This many in a burst are confirmed at once. */
export const PROMPT_RETURNS = 100;
const LONGEST_WAIT_MS = 2000;

interface Burst {
  returns: number;
  readonly over: Promise<void>;
}

/**
 * While a fleet's returns for one job pour in, taking the next matters more than confirming the last, which is stored
 * already. So the confirmations wait for a lull, or for two seconds.
 */
export class Confirmations {
  readonly #bursts = new Map<Value | undefined, Burst>();

  /** Undefined when this stored return may be confirmed now. */
  turnOf(stored: Value): Promise<void> | undefined {
    const jid = isDict(stored) ? stored.get('jid') : undefined;
    const burst = this.#bursts.get(jid) ?? this.#begin(jid);
    return ++burst.returns > PROMPT_RETURNS ? burst.over : undefined;
  }

  #begin(jid: Value | undefined): Burst {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    let seen = 0;
    const over = new Promise<void>((resolve) => {
      const timer = setInterval(() => {
        if (burst.returns > seen && performance.now() < deadline) return void (seen = burst.returns);
        clearInterval(timer);
        this.#bursts.delete(jid);
        resolve();
      }, LULL_MS).unref();
    });
    const burst: Burst = { returns: 0, over };
    this.#bursts.set(jid, burst);
    return burst;
  }
}
