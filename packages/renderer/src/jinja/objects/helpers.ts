import { type Dict, type MaybePromise, repr, str, type Value } from '@salt-ts/core/internal';
import type { Frame } from '../evaluate/frame.js';
import { type ArgumentsFor, callNative, type Native, native } from '../signature.js';
import { TemplateObject } from './template-object.js';

/** A built-in function. It is also given the frame that calls it. */
export class Callable<const Names extends readonly string[] = readonly string[]> extends TemplateObject {
  readonly typeName = 'function';
  readonly #native: Native<Frame>;

  constructor(
    readonly name: string,
    params: Names,
    run: (args: ArgumentsFor<Names>, frame: Frame) => MaybePromise<Value>,
  ) {
    super();
    this.#native = native(params, run);
  }

  override call(args: Value[], kwargs: Dict | undefined, frame: Frame): MaybePromise<Value> {
    return callNative(`${this.name}()`, this.#native, frame, args, kwargs);
  }

  repr(): string {
    return `<function ${this.name}>`;
  }
}

export class BoundMethod<Self> extends TemplateObject {
  readonly typeName = 'builtin_function_or_method';

  constructor(
    readonly name: string,
    private readonly method: Native<Self>,
    private readonly self: Self,
  ) {
    super();
  }

  override call(args: Value[], kwargs: Dict | undefined, frame?: Frame): MaybePromise<Value> {
    const { name, method, self } = this;
    const claims = frame?.rendering.claims;
    if (claims && (typeof self === 'string' || self instanceof Uint8Array)) {
      return claims.follow(name, [self, ...args], kwargs, () => callNative(`${name}()`, method, self, args, kwargs));
    }
    if (name === 'extend') claims?.noteCharacters(args[0]);
    return callNative(`${name}()`, method, self, args, kwargs);
  }

  repr(): string {
    return `<built-in method ${this.name}>`;
  }
}

/** An object with named members. Only the kind that `namespace()` makes can be assigned to. */
export class Members extends TemplateObject {
  constructor(
    readonly typeName: string,
    readonly members: Dict,
  ) {
    super();
  }

  override attribute(name: string): Value | undefined {
    return name.startsWith('_') ? undefined : this.members.get(name);
  }

  override attributeNames(): string[] {
    return Array.from(this.members.keys(), str);
  }

  repr(): string {
    return `<${this.typeName} ${repr(this.members)}>`;
  }
}

export class Namespace extends Members {
  constructor(members: Dict) {
    super('Namespace', members);
  }
}
