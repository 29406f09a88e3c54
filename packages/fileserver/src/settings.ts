import { type Dict, didYouMean, isDict, numeric, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';

/** The settings of one back end, written as a dict or as a list of dicts. Messages never quote a value. */
export class Settings {
  readonly #owner: string;
  readonly #fallback: (key: string) => Value | undefined;
  readonly own: Dict = new Map();

  /** Without `known`, any key is allowed. `fallback` gives the value of a key that is not written here. */
  constructor(
    owner: string,
    written: Value | undefined,
    known?: readonly string[],
    fallback: (key: string) => Value | undefined = () => undefined,
  ) {
    this.#owner = owner;
    this.#fallback = fallback;
    for (const part of [written ?? []].flat()) {
      if (!isDict(part)) throw this.refuse('needs its settings as "key: value"');
      for (const [key, value] of part) this.own.set(str(key), value);
    }
    const stray = known && [...this.own.keys()].map(str).find((key) => !known.includes(key));
    if (known && stray !== undefined) {
      throw this.refuse(`has no setting "${stray}"`, didYouMean(stray, known) ?? `it has ${known.join(', ')}`);
    }
  }

  get(key: string): Value | undefined {
    return this.own.get(key) ?? this.#fallback(key) ?? undefined;
  }

  /** An empty text counts as not set. */
  text(key: string): string | undefined {
    return str(this.get(key) ?? '') || undefined;
  }

  texts(key: string): string[] {
    return [this.get(key) ?? []].flat().map(str);
  }

  flag(key: string, otherwise = false): boolean {
    return truthy(this.get(key) ?? otherwise);
  }

  number(key: string, otherwise: number): number {
    const value = numeric(this.get(key) ?? otherwise);
    if (value === undefined || value < 0) throw this.refuse(`needs a number for "${key}"`);
    return Number(value);
  }

  refuse(problem: string, help?: string): SaltError {
    return new SaltError('bad-config', `${this.#owner} ${problem}`, { help });
  }
}
