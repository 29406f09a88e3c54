import { type Dict, SaltError, type Value } from '@salt-ts/core/internal';
import type { RenderHost } from '../../types.js';
import type { Frame } from '../evaluate/frame.js';
import { spanOf } from '../syntax/nodes.js';
import { Callable } from './helpers.js';
import { DictView, OneShot, Range } from './sequences.js';
import { TemplateObject } from './template-object.js';
import { Undefined } from './undefined.js';

/** The `salt` variable, or with a prefix such as `cmd.` one of its modules. */
export class SaltFunctions extends TemplateObject {
  readonly typeName = 'salt';

  constructor(
    private readonly host: RenderHost,
    private readonly prefix = '',
  ) {
    super();
  }

  override attribute(name: string): Value | Promise<Value> | undefined {
    if (name.startsWith('_')) return undefined;
    if (this.prefix || name.includes('.')) return this.#find(this.prefix + name);
    // Templates ask `'pkg.install' in salt.keys()`.
    if (name === 'keys') return new Callable('keys', [], () => this);
    if (name !== 'get') return new SaltFunctions(this.host, `${name}.`);
    return new Callable('get', ['key', 'default?'], async ([key, fallback = null]) =>
      typeof key === 'string' && (await this.contains(key)) ? new SaltFunction(this.host, key) : fallback,
    );
  }

  override async contains(name: Value): Promise<boolean> {
    return typeof name === 'string' && this.host.hasFunction(this.prefix + name);
  }

  async #find(name: string): Promise<Value> {
    return (await this.host.hasFunction(name)) ? new SaltFunction(this.host, name) : new NoFunction(this.host, name);
  }

  repr(): string {
    return this.prefix ? `<module ${this.prefix.slice(0, -1)}>` : '<salt>';
  }
}

class SaltFunction extends TemplateObject {
  readonly typeName = 'function';

  constructor(
    private readonly host: RenderHost,
    private readonly name: string,
  ) {
    super();
  }

  override call(args: Value[], kwargs: Dict | undefined, { rendering }: Frame): Promise<Value> {
    const keywords: Dict = new Map();
    for (const [key, value] of kwargs ?? []) keywords.set(key, forHost(value));
    return this.host.call(this.name, args.map(forHost), keywords, spanOf(rendering.source, rendering.at));
  }

  repr(): string {
    return `<function ${this.name}>`;
  }
}

/** Undefined, except that a call is left to the host to refuse, since it can suggest another name. */
class NoFunction extends Undefined {
  constructor(
    private readonly host: RenderHost,
    private readonly name: string,
  ) {
    super(() => ({ message: `there is no function "${name}"` }));
  }

  override async call(): Promise<never> {
    await this.host.call(this.name, [], new Map());
    throw new SaltError('unknown-function', `there is no function "${this.name}"`);
  }
}

/** Functions know lists, and none of the other sequences that templates make. */
function forHost(value: Value): Value {
  return value instanceof DictView || value instanceof Range || value instanceof OneShot ? value.items() : value;
}
