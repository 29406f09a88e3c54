import { createHash } from 'node:crypto';

/** The same seed gives the same draws. */
export class Random {
  readonly #seed: string;
  #draws = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** From 0 up to, and without, `limit`. */
  below(limit: number) {
    return (
      createHash('sha256')
        .update(`${this.#seed}/${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  between(low: number, high: number) {
    return low + this.below(high - low + 1);
  }

  percent(chance: number) {
    return this.below(100) < chance;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]) {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }

  /** For a part whose draws must not depend on when the others make theirs. */
  branch(name: string | number) {
    return new Random(`${this.#seed}/${name}`);
  }
}
