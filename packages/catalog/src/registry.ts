import type { Diagnostic } from '@salt-ts/core/internal';

export interface LoadedModule<T> {
  readonly default: Readonly<Record<string, T>>;
  /** Why a file that might have given members did not. */
  readonly faults?: readonly Diagnostic[];
}

/** Module names, each with a loader for that module's members. Every kind of plug-in is listed this way. */
export type ModuleTable<T> = Readonly<Record<string, () => Promise<LoadedModule<T>>>>;

/** Finds `module.member` in a list of tables, loading a module on first use. The first table that has it wins. */
export class Registry<T> {
  readonly #builtIn: readonly ModuleTable<T>[];
  #tables: readonly ModuleTable<T>[];
  readonly #allows: (name: string) => boolean;
  readonly #found = new Map<string, Promise<T>>();

  /** `allows` is asked about each module name and each full name; what it refuses does not exist. */
  constructor(tables: readonly ModuleTable<T>[], allows: (name: string) => boolean = () => true) {
    this.#builtIn = tables;
    this.#tables = tables;
    this.#allows = allows;
  }

  /** Puts these tables ahead of the built-in ones, in place of any earlier overlay. */
  overlay(tables: readonly ModuleTable<T>[]): void {
    this.#tables = [...tables, ...this.#builtIn];
    this.#found.clear();
  }

  /** The same, less any overlay. */
  builtIn(): Registry<T> {
    return new Registry(this.#builtIn, this.#allows);
  }

  /** Whether an overlay may have members in this module. Nothing is loaded to find out. */
  isOverlaid(module: string): boolean {
    return this.#tables.some((table) => Object.hasOwn(table, module) && !this.#builtIn.includes(table));
  }

  async faults(module: string): Promise<Diagnostic[]> {
    const loaded = await Promise.all(this.#loaders(module).map((load) => load()));
    return loaded.flatMap(({ faults = [] }) => faults);
  }

  modules(): string[] {
    return [...new Set(this.#tables.flatMap((table) => Object.keys(table)))].filter(this.#allows).sort();
  }

  find(name: string): Promise<T | undefined> {
    return this.#found.get(name) ?? this.#load(name);
  }

  async #load(name: string): Promise<T | undefined> {
    const dot = name.indexOf('.');
    if (dot === -1 || !this.#allows(name)) return undefined;
    const member = name.slice(dot + 1);
    for (const load of this.#loaders(name.slice(0, dot))) {
      const members = (await load()).default;
      const found = Object.hasOwn(members, member) ? members[member] : undefined;
      if (!found) continue;
      this.#found.set(name, Promise.resolve(found));
      return found;
    }
    return undefined;
  }

  /** The sorted full names in one module, or in all of them. */
  async names(module?: string): Promise<string[]> {
    const names = new Set<string>();
    for (const one of module === undefined ? this.modules() : [module]) {
      for (const load of this.#loaders(one)) {
        for (const member of Object.keys((await load()).default)) names.add(`${one}.${member}`);
      }
    }
    return [...names].filter(this.#allows).sort();
  }

  #loaders(module: string): ModuleTable<T>[string][] {
    if (!this.#allows(module)) return [];
    return this.#tables.flatMap((table) => (Object.hasOwn(table, module) ? (table[module] ?? []) : []));
  }
}
