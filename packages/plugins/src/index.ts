import type { Plain } from '@salt-ts/core';

export type { Plain };
export type PlainObject = { [key: string]: Plain };
type Awaitable<T> = T | Promise<T>;

/** The daemon's settings, with the log. */
export interface Surroundings {
  readonly opts: PlainObject;
  readonly log: Readonly<Record<'error' | 'warning' | 'info' | 'debug', (message: string) => void>>;
}

/** What a function, state or beacon has on its minion. */
export interface MinionContext extends Surroundings {
  grains(): Promise<PlainObject>;
  pillar(): Promise<PlainObject>;
  /** Runs any execution function, as `__salt__[name]` does. */
  call(name: string, args?: readonly Plain[], kwargs?: PlainObject): Promise<Plain>;
}

export interface Declared {
  readonly doc?: string;
  /** In positional order. A parameter with no `default` is required. Any other argument is refused. */
  readonly params?: { readonly [name: string]: { readonly doc?: string; readonly default?: Plain } };
}

export interface PluginFunction<Context = MinionContext> extends Declared {
  run(args: PlainObject, context: Context): Awaitable<Plain | undefined | void>;
}

/** Every state has the parameter `name`. Only `apply` may change the host, and a dry run does not call it. */
export interface PluginState extends Declared {
  /** Reads, and gives the changes that are needed. Nothing, or no key, means that all is as asked. */
  plan(args: PlainObject, context: MinionContext): Awaitable<PlainObject | undefined | void>;
  apply(args: PlainObject, changes: PlainObject, context: MinionContext): unknown;
}

/** A throw from any part is reported as that part's failure. */
export interface Plugin {
  /** By `module.function`. */
  readonly functions?: Record<string, PluginFunction>;
  /** By `module.state`. */
  readonly states?: Record<string, PluginState>;
  /** Each gives grains to add, and sees those detected before it. */
  readonly grains?: Record<string, (grains: PlainObject) => Awaitable<PlainObject | undefined>>;
  /** A stage of a shebang's pipeline. Its input is text, or the data of the stage before. */
  readonly renderers?: Record<
    string,
    (input: Plain, scope: { grains: PlainObject; pillar: PlainObject; argument: string }) => Awaitable<Plain>
  >;
  readonly outputters?: Record<string, (data: Plain) => Awaitable<string>>;
  /** Made from its settings, and polled for events. An event's `tag` goes after `salt/beacon/<id>/<name>/`. */
  readonly beacons?: Record<
    string,
    (settings: PlainObject) => { poll(context: MinionContext): Awaitable<PlainObject[]>; close?(): void }
  >;
  /** By `module.function`. They run in the master's process, so they must not block. */
  readonly runners?: Record<string, PluginFunction<Surroundings & { readonly user: string }>>;
  /** A throw means "try again later". `settings` are the config's `<name>.*` keys. */
  readonly returners?: Record<
    string,
    {
      result?(result: PlainObject, settings: PlainObject): unknown;
      events?(events: { tag: string; data: Plain }[], settings: PlainObject): unknown;
    }
  >;
  /** For `fileserver_backend`. It keeps local folders up to date, and names them by environment. */
  readonly fileservers?: Record<
    string,
    (surroundings: Surroundings) => { roots(): Record<string, string[]>; update?(): unknown }
  >;
  /** For `ext_pillar`. What it gives is merged over `pillar`. `extraMinionData` is from `pass_to_ext_pillars`. */
  readonly extPillars?: Record<
    string,
    (
      minion: { id: string; grains: PlainObject; pillar: PlainObject; extraMinionData?: PlainObject },
      settings: Plain,
    ) => Awaitable<PlainObject>
  >;
  /** For `external_auth`. It gives the user's groups, or undefined to refuse the login. */
  readonly auth?: Record<
    string,
    (username: string, password: string, surroundings: Surroundings) => Awaitable<{ groups: string[] } | undefined>
  >;
}

/** Gives its argument back, with its types checked. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
