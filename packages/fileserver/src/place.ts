import type { Span, Value } from '@salt-ts/core/internal';
import type { Rendered } from '@salt-ts/renderer/internal';

/** A node of a rendered file. It is cheap to make: the span is worked out only when someone asks. */
export class Place {
  readonly #within: Place | Rendered['locate'];
  readonly #step: Value;

  /** The top of a file, by its locator, or with `step` a key or index of another place. */
  constructor(within: Place | Rendered['locate'], step: Value = null) {
    this.#within = within;
    this.#step = step;
  }

  at(step: Value): Place {
    return new Place(this, step);
  }

  span(part: 'key' | 'value' = 'value'): Span {
    return this.#locate([], part);
  }

  #locate(below: readonly Value[], part: 'key' | 'value'): Span {
    const within = this.#within;
    return within instanceof Place ? within.#locate([this.#step, ...below], part) : within(below, part);
  }
}
