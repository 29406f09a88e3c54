const SIZE = 624;
const SHIFT = 397;

/**
 * The Mersenne Twister (MT19937), seeded and drawn from as Python does.
 *
 * Trees seed it with a minion's id to spread cron jobs, so the numbers must be the ones that Salt gave.
 */
export class PyRandom {
  private readonly state = new Uint32Array(SIZE);
  private position = 0;

  constructor(seed: bigint) {
    const key: number[] = [];
    for (let rest = seed < 0n ? -seed : seed; rest > 0n || key.length === 0; rest >>= 32n) {
      key.push(Number(rest & 0xffffffffn));
    }
    const { state } = this;
    const spread = (at: number, factor: number): number => Math.imul(this.word(at) ^ (this.word(at) >>> 30), factor);
    state[0] = 19650218;
    for (let at = 1; at < SIZE; at++) state[at] = spread(at - 1, 1812433253) + at;
    let at = 1;
    const stir = (factor: number, addend: number): void => {
      state[at] = (this.word(at) ^ spread(at - 1, factor)) + addend;
      if (++at === SIZE) [state[0], at] = [this.word(SIZE - 1), 1];
    };
    for (let step = 0; step < Math.max(SIZE, key.length); step++) {
      stir(1664525, (key[step % key.length] ?? 0) + (step % key.length));
    }
    for (let step = 1; step < SIZE; step++) stir(1566083941, -at);
    state[0] = 0x80000000;
  }

  /** A whole number from 0 up to, but without, `limit`, which must be a positive safe integer. */
  below(limit: number): number {
    const bits = limit.toString(2).length;
    for (;;) {
      const drawn = bits <= 32 ? this.next() >>> (32 - bits) : this.next() + (this.next() >>> (64 - bits)) * 2 ** 32;
      if (drawn < limit) return drawn;
    }
  }

  /** `size` of the items, at most all of them, in the order drawn. */
  sample<T>(items: readonly T[], size: number): T[] {
    // Python draws from a shrinking pool when the list is short for the sample, and otherwise redraws repeats.
    const usesPool = items.length <= 21 + (size > 5 ? 4 ** Math.ceil(Math.log(size * 3) / Math.log(4)) : 0);
    const pool = items.map((_, index) => index);
    const chosen = new Set<number>();
    while (chosen.size < Math.min(size, items.length)) {
      const at = this.below(pool.length);
      chosen.add(pool[at] ?? 0);
      if (usesPool) pool.copyWithin(at, -1).pop();
    }
    return Array.from(chosen, (index) => items[index] as T);
  }

  private word(at: number): number {
    return this.state[at % SIZE] ?? 0;
  }

  private next(): number {
    const at = this.position;
    this.position = (at + 1) % SIZE;
    const joined = (this.word(at) & 0x80000000) | (this.word(at + 1) & 0x7fffffff);
    let value = this.word(at + SHIFT) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    this.state[at] = value;
    value ^= value >>> 11;
    value ^= (value << 7) & 0x9d2c5680;
    value ^= (value << 15) & 0xefc60000;
    return (value ^ (value >>> 18)) >>> 0;
  }
}
