import { deepCopy, type Dict, isOrdered, markOrdered, type Value } from '@salt-ts/core/internal';
import { identical } from './identical.js';

/** Stands for every key, and for their order. */
const WHOLE = Symbol('whole');

type Key = Value | typeof WHOLE;

/** A copy of each top-level value that was read. */
export type Reads = Map<Key, Value | undefined>;

/** Grains, pillar or options that note which of their keys a render reads. */
export class WatchedDict extends Map<Value, Value> {
  #reads: Reads | undefined;
  #written = false;

  static of(data: Dict): WatchedDict {
    const watched = new WatchedDict();
    for (const [key, value] of data) watched.set(key, value);
    if (isOrdered(data)) markOrdered(watched);
    return watched;
  }

  watch(): void {
    this.#reads = new Map();
    this.#written = false;
  }

  /** What was read since `watch`, and whether anything changed. A nested value must be read to be changed. */
  stop(): { reads: Reads; changed: boolean } {
    const reads = this.#reads ?? new Map();
    this.#reads = undefined;
    return { reads, changed: this.#written || !this.agreesWith(reads) };
  }

  agreesWith(reads: Reads): boolean {
    for (const [key, value] of reads) if (!identical(value, key === WHOLE ? this : super.get(key))) return false;
    return true;
  }

  #note(key: Key): void {
    const reads = this.#reads;
    if (!reads || reads.has(key)) return;
    // Copying the whole reads it again.
    reads.set(key, undefined);
    const value = key === WHOLE ? this : super.get(key);
    if (value !== undefined) reads.set(key, deepCopy(value));
  }

  override get(key: Value): Value | undefined {
    this.#note(key);
    return super.get(key);
  }

  override has(key: Value): boolean {
    this.#note(key);
    return super.has(key);
  }

  override get size(): number {
    this.#note(WHOLE);
    return super.size;
  }

  override keys(): MapIterator<Value> {
    this.#note(WHOLE);
    return super.keys();
  }

  override values(): MapIterator<Value> {
    this.#note(WHOLE);
    return super.values();
  }

  override entries(): MapIterator<[Value, Value]> {
    this.#note(WHOLE);
    return super.entries();
  }

  override [Symbol.iterator](): MapIterator<[Value, Value]> {
    return this.entries();
  }

  override forEach(visit: (value: Value, key: Value, dict: Dict) => void): void {
    for (const [key, value] of this) visit(value, key, this);
  }

  override set(key: Value, value: Value): this {
    this.#written = true;
    return super.set(key, value);
  }

  override delete(key: Value): boolean {
    this.#written = true;
    return super.delete(key);
  }

  override clear(): void {
    this.#written = true;
    super.clear();
  }
}
