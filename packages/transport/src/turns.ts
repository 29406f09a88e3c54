const MS_PER_TURN = 10;

/** Spreads a storm of work over turns of the event loop, in order, so that other sockets are served in between. */
export class Turns {
  readonly #waiting: (() => void)[] = [];
  /** Undefined until this turn has done some work. */
  #spentMs: number | undefined;

  /** Does the work at once while this turn has time left. It must not throw. */
  take(work: () => void): void {
    this.#waiting.push(work);
    this.#work();
  }

  #work(): void {
    while (this.#waiting.length > 0 && (this.#spentMs ?? 0) < MS_PER_TURN) {
      if (this.#spentMs === undefined) setImmediate(() => this.#nextTurn());
      const start = performance.now() - (this.#spentMs ??= 0);
      this.#waiting.shift()?.();
      this.#spentMs = performance.now() - start;
    }
  }

  #nextTurn(): void {
    this.#spentMs = undefined;
    this.#work();
  }
}
