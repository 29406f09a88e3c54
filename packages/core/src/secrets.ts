import { type Dict, isDict, isOrdered, markOrdered, type Value } from './values.js';

export const MASK = '**********';
/** Shorter texts turn up by chance, and masking them would tell what they are. */
const SHORTEST = 4;
const SHORTEST_LINE = 8;

/** Texts to keep out of what is shown or stored. The cost of masking does not grow with their number. */
export class Secrets {
  /** By the first characters of each. */
  readonly #texts = new Map<number, Set<string>>();

  constructor(secrets: Iterable<string> = []) {
    for (const secret of secrets) this.add(secret);
  }

  /** Also its lines, which a diff takes apart, and its spelling in JSON. */
  add(secret: string): void {
    const whole = secret.trim();
    const lines = whole.split('\n').map((line) => line.trim());
    for (const text of [
      whole,
      JSON.stringify(whole).slice(1, -1),
      ...lines.filter((one) => one.length >= SHORTEST_LINE),
    ]) {
      if (whole.length < SHORTEST) return;
      this.#texts.set(startOf(text, 0), (this.#texts.get(startOf(text, 0)) ?? new Set<string>()).add(text));
    }
  }

  all(): string[] {
    return [...this.#texts.values()].flatMap((texts) => [...texts]);
  }

  maskText(text: string, onFound?: (secret: string) => void): string {
    if (this.#texts.size === 0) return text;
    let masked = '';
    let end = 0;
    for (let at = 0; at <= text.length - SHORTEST; at++) {
      const candidates = this.#texts.get(startOf(text, at));
      if (!candidates) continue;
      for (const secret of candidates) {
        if (!text.startsWith(secret, at)) continue;
        onFound?.(secret);
        if (at >= end) masked += text.slice(end, at) + MASK;
        end = Math.max(end, at + secret.length);
      }
    }
    return masked + text.slice(end);
  }

  /** A copy with its texts masked. Keys give data its shape and stay, except the tags of states, which hold a `name`. */
  mask<T extends Value>(value: T, onFound?: (secret: string) => void): T;
  mask(value: Value, onFound?: (secret: string) => void): Value {
    if (this.#texts.size === 0) return value;
    if (typeof value === 'string') return this.maskText(value, onFound);
    if (Array.isArray(value)) return value.map((item) => this.mask(item, onFound));
    if (!isDict(value)) return value;
    const copy: Dict = isOrdered(value) ? markOrdered(new Map()) : new Map();
    for (const [key, item] of value) {
      let shown = typeof key === 'string' && key.includes('_|-') ? this.maskText(key, onFound) : key;
      // Two states must not become one.
      while (shown !== key && copy.has(shown)) shown = (shown as string).replace(MASK, `${MASK}*`);
      copy.set(shown, this.mask(item, onFound));
    }
    return copy;
  }

  /** Those that `mask` would hide in a value. */
  foundIn(value: Value): string[] {
    const found = new Set<string>();
    this.mask(value, (secret) => found.add(secret));
    return [...found];
  }
}

function startOf(text: string, at: number): number {
  const code = (text.charCodeAt(at) << 21) ^ (text.charCodeAt(at + 1) << 14) ^ (text.charCodeAt(at + 2) << 7);
  return (code ^ text.charCodeAt(at + 3)) & 0x3fffffff;
}

/** What this process has decrypted, or was told is secret. One for the process, so that no log can miss any. */
export const knownSecrets: Secrets = new Secrets();

/** Between processes a pillar lists its decrypted values under this key. */
const SECRETS_KEY = '__secrets__';

/** A copy of a pillar for another process, which gives it to `learnSecrets`. */
export function withSecrets(pillar: Dict, secrets: Secrets): Dict {
  const copy: Dict = isOrdered(pillar) ? markOrdered(new Map(pillar)) : new Map(pillar);
  copy.delete(SECRETS_KEY);
  const found = secrets.foundIn(copy);
  return found.length > 0 ? copy.set(SECRETS_KEY, found) : copy;
}

/** Takes the list that `withSecrets` added out of a pillar, and gives it. From then on this process masks them. */
export function learnSecrets(pillar: Dict): string[] {
  const secrets = [pillar.get(SECRETS_KEY)].flat().filter((secret) => typeof secret === 'string');
  pillar.delete(SECRETS_KEY);
  for (const secret of secrets) knownSecrets.add(secret);
  return secrets;
}
