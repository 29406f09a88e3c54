import { SaltError, type Span, type Value } from '@salt-ts/core/internal';
import { TemplateObject } from './template-object.js';

export interface Complaint {
  readonly message: string;
  readonly help?: string | undefined;
}

/**
 * What a missing name, key or attribute gives. It can be tested and passed around, and any other use fails.
 * A lenient one (`allow_undefined`, or an inline `if` with no `else`) is also empty and false.
 */
export class Undefined extends TemplateObject {
  readonly typeName = 'Undefined';

  constructor(
    private readonly complain: () => Complaint,
    readonly strict = true,
    private readonly span?: Span,
  ) {
    super();
  }

  fail(): never {
    const { message, help } = this.complain();
    throw new SaltError('undefined', message, { span: this.span, help });
  }

  #lenient<T>(result: T): T {
    return this.strict ? this.fail() : result;
  }

  repr(): string {
    return 'Undefined';
  }

  override str(): string {
    return this.#lenient('');
  }

  override truthy(): boolean {
    return this.#lenient(false);
  }

  override equals(other: Value): boolean {
    return this.#lenient(other instanceof Undefined && !other.strict);
  }

  override items(): Value[] {
    return this.#lenient([]);
  }

  override size(): number {
    return this.#lenient(0);
  }

  override attribute(): never {
    this.fail();
  }

  override item(): never {
    this.fail();
  }

  override call(): Promise<never> {
    this.fail();
  }

  override operate(): never {
    this.fail();
  }

  override compare(): never {
    this.fail();
  }
}
