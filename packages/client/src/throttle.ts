const WINDOW_MS = 60_000;
const MOST_KEYS = 100_000;

interface Window {
  readonly ends: number;
  failures: number;
  underWay: number;
  readonly waiting: (() => void)[];
}

/** Allows each key so many failures a minute. No more attempts run at once than may still fail, so haste gains nothing. */
export class Throttle {
  readonly #limit: number;
  /** Oldest first. */
  readonly #windows = new Map<string, Window>();

  /** A limit of 0 allows everything. */
  constructor(limit: number) {
    this.#limit = limit || Infinity;
  }

  /** Waits its turn, and gives the way to report how the attempt went. Undefined when the key has none left. */
  async attempt(key: string): Promise<((failed: boolean) => void) | undefined> {
    const window = this.#windowOf(key);
    while (window.failures + window.underWay >= this.#limit) {
      if (window.failures >= this.#limit) return undefined;
      await new Promise<void>((resolve) => window.waiting.push(resolve));
    }
    window.underWay += 1;
    return (failed) => {
      window.underWay -= 1;
      window.failures += Number(failed);
      for (const wake of window.waiting.splice(0)) wake();
    };
  }

  #windowOf(key: string): Window {
    const now = Date.now();
    for (const [old, { ends }] of this.#windows) {
      if (ends > now && this.#windows.size < MOST_KEYS) break;
      this.#windows.delete(old);
    }
    const window = this.#windows.get(key) ?? { ends: now + WINDOW_MS, failures: 0, underWay: 0, waiting: [] };
    this.#windows.set(key, window);
    return window;
  }
}
