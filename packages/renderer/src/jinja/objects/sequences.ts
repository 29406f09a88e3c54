import { type Dict, dictHas, equals, numeric, pairsOf, repr, tuple, type Value } from '@salt-ts/core/internal';
import { itemsOf } from '../iterate.js';
import { hashable, valueError } from '../python/arguments.js';
import type { ArithmeticOperator } from '../syntax/nodes.js';
import { PySet } from './py-set.js';
import { TemplateObject } from './template-object.js';

/** What `keys()`, `values()` and `items()` give. It follows changes to its dict. */
export class DictView extends TemplateObject {
  readonly typeName: string;

  constructor(
    private readonly dict: Dict,
    private readonly part: 'keys' | 'values' | 'items',
  ) {
    super();
    this.typeName = `dict_${part}`;
  }

  override items(): Value[] {
    return this.part === 'items' ? pairsOf(this.dict) : [...this.dict[this.part]()];
  }

  /** Reads by position, for a loop whose body may change the values that are still to come. */
  reader(): (index: number) => Value | undefined {
    const { dict, part } = this;
    const keys = [...dict.keys()];
    return (index) => {
      if (dict.size !== keys.length) {
        throw valueError('this dict changed its size during the loop over it', 'loop over a copy, made with "| list"');
      }
      const key = keys[index];
      if (key === undefined || part === 'keys') return key;
      const value = dict.get(key) ?? null;
      return part === 'values' ? value : tuple([key, value]);
    };
  }

  override contains(item: Value): boolean {
    return this.part === 'keys' ? dictHas(this.dict, hashable(item)) : this.items().some((one) => equals(one, item));
  }

  override size(): number {
    return this.dict.size;
  }

  override truthy(): boolean {
    return this.dict.size > 0;
  }

  override equals(other: Value): boolean {
    if (this.part === 'values' || !(other instanceof DictView || other instanceof PySet)) return this === other;
    return other.size() === this.size() && other.items().every((item) => this.contains(item));
  }

  override operate(operator: ArithmeticOperator, other: Value, reflected: boolean): Value | undefined {
    const others = operator === '-' && this.part !== 'values' ? itemsOf(other) : undefined;
    return others && new PySet(this.items()).operate('-', new PySet(others), reflected);
  }

  repr(): string {
    return `${this.typeName}(${repr(this.items())})`;
  }
}

export class Range extends TemplateObject {
  readonly typeName = 'range';

  constructor(
    readonly start: number,
    readonly stop: number,
    readonly step: number,
  ) {
    super();
  }

  override size(): number {
    return Math.max(0, Math.ceil((this.stop - this.start) / this.step));
  }

  override items(): number[] {
    const items: number[] = [];
    for (let index = 0, size = this.size(); index < size; index++) items.push(this.start + index * this.step);
    return items;
  }

  override item(key: Value): Value | undefined {
    const index = numeric(key);
    return typeof index === 'number' && Number.isInteger(index) ? this.items().at(index) : undefined;
  }

  override attribute(name: string): Value | undefined {
    return name === 'start' || name === 'stop' || name === 'step' ? this[name] : undefined;
  }

  override truthy(): boolean {
    return this.size() > 0;
  }

  override equals(other: Value): boolean {
    return other instanceof Range && equals(this.items(), other.items());
  }

  repr(): string {
    return `range(${this.start}, ${this.stop}${this.step === 1 ? '' : `, ${this.step}`})`;
  }
}

/**
 * What `map`, `select` and their like give. As in Python it is always true, has no length, and can be read once.
 * Its items are made at once, but a fault in making one waits until a reader gets that far, as `first` may not.
 */
export class OneShot extends TemplateObject {
  readonly typeName = 'generator';
  #rest: Value[];

  constructor(
    items: Value[],
    readonly fault?: Error | undefined,
  ) {
    super();
    this.#rest = items;
  }

  next(): Value | undefined {
    return this.#rest.length > 0 ? this.#rest.shift() : this.items()[0];
  }

  /** The items that are left, without using them up. */
  peek(): Value[] {
    return [...this.#rest];
  }

  /** Takes the items that come before any fault. */
  takeSound(): Value[] {
    const rest = this.#rest;
    this.#rest = [];
    return rest;
  }

  override items(): Value[] {
    if (this.fault) throw this.fault;
    return this.takeSound();
  }

  override contains(item: Value): boolean {
    const at = this.#rest.findIndex((one) => equals(one, item));
    if (at === -1) this.items();
    else this.#rest.splice(0, at + 1);
    return at !== -1;
  }

  repr(): string {
    return '<generator object>';
  }
}
