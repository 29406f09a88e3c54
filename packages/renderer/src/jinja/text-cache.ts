const MOST_CHARACTERS = 2 * 1024 * 1024;
const ENTRY_COST = 256;

/** What was made from texts, by content. It starts afresh when full, so that a daemon's memory stays bounded. */
export class TextCache<T> {
  readonly #entries = new Map<string, T>();
  #characters = 0;

  get(text: string, make: () => T): T {
    const known = this.#entries.get(text);
    if (known !== undefined) return known;
    const made = make();
    if (this.#characters > MOST_CHARACTERS) {
      this.#entries.clear();
      this.#characters = 0;
    }
    this.#characters += text.length + ENTRY_COST;
    this.#entries.set(text, made);
    return made;
  }
}
