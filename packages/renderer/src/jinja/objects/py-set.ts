import { type Dict, dictDelete, dictHas, dictSet, repr, type Value } from '@salt-ts/core/internal';
import type { ArithmeticOperator } from '../syntax/nodes.js';
import { TemplateObject } from './template-object.js';

/** A Python set. It keeps the order of insertion, except that small ints are sorted, as their hashes sort them. */
export class PySet extends TemplateObject {
  readonly typeName = 'set';
  readonly #members: Dict = new Map();

  constructor(items: Iterable<Value> = []) {
    super();
    for (const item of items) this.add(item);
  }

  add(item: Value): void {
    dictSet(this.#members, item, null);
  }

  delete(item: Value): boolean {
    return dictDelete(this.#members, item);
  }

  override contains(item: Value): boolean {
    return dictHas(this.#members, item);
  }

  override items(): Value[] {
    const members = [...this.#members.keys()];
    return members.every((member) => typeof member === 'number') ? members.sort((a, b) => a - b) : members;
  }

  override size(): number {
    return this.#members.size;
  }

  override truthy(): boolean {
    return this.size() > 0;
  }

  override equals(other: Value): boolean {
    return other instanceof PySet && other.size() === this.size() && this.isWithin(other);
  }

  isWithin(other: PySet): boolean {
    return this.items().every((item) => other.contains(item));
  }

  without(other: PySet): PySet {
    return new PySet(this.items().filter((item) => !other.contains(item)));
  }

  override operate(operator: ArithmeticOperator, other: Value, reflected: boolean): Value | undefined {
    if (operator !== '-' || !(other instanceof PySet)) return undefined;
    return reflected ? other.without(this) : this.without(other);
  }

  override compare(other: Value): number | undefined {
    if (!(other instanceof PySet)) return undefined;
    return this.isWithin(other) || other.isWithin(this) ? this.size() - other.size() : NaN;
  }

  repr(): string {
    return this.truthy() ? `{${this.items().map(repr).join(', ')}}` : 'set()';
  }
}
