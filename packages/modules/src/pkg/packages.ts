import { statSync } from 'node:fs';
import { type Data, SaltError } from '@salt-ts/core/internal';
import { groupVersions, type Holds, type Inventory, type Options, type PackageManager } from './manager.js';

/** The old and new version of each package that changed. */
export type Changes = Map<string, Map<string, string>>;

export function change(old: string, now: string): Map<string, string> {
  return new Map([
    ['old', old],
    ['new', now],
  ]);
}

export function compareListings(before?: Map<string, string[]>, after?: Map<string, string[]>): Changes {
  const changes: Changes = new Map();
  for (const name of new Set([...(after?.keys() ?? []), ...(before?.keys() ?? [])])) {
    const [old = '', now = ''] = [before?.get(name)?.join(','), after?.get(name)?.join(',')];
    if (old !== now) changes.set(name, change(old, now));
  }
  return changes;
}

/** A package manager, with what one job has learnt from it. */
export class Packages {
  #known: { readonly stamp: string; readonly inventory: Inventory } | undefined;
  #refreshed = false;

  constructor(
    readonly provider: string,
    readonly manager: PackageManager,
  ) {}

  /** Asks the manager only when its database has changed, whoever changed it. */
  async inventory(): Promise<Inventory> {
    const stamp = this.#stamp();
    if (stamp === '' || this.#known?.stamp !== stamp) {
      const inventory = await this.manager.readInventory();
      for (const versions of inventory.installed.values()) versions.sort(this.manager.compare);
      this.#known = { stamp, inventory };
    }
    return this.#known.inventory;
  }

  forgetInventory(): void {
    this.#known = undefined;
  }

  async refresh(options: Parameters<PackageManager['refresh']>[0]): Promise<Data> {
    const answer = await this.manager.refresh(options);
    this.#refreshed = true;
    return answer;
  }

  /** A state's `refresh`: left out, it means once a run. */
  wantsRefresh(refresh: boolean | undefined): boolean {
    return refresh ?? !this.#refreshed;
  }

  /** The repositories have changed, so the next state refreshes again. */
  forgetRefresh(): void {
    this.#refreshed = false;
  }

  /** The versions on offer, newest first. */
  async available(names: readonly string[], options: Options): Promise<Map<string, string[]>> {
    const offers = groupVersions(await this.manager.available(names, options));
    for (const versions of offers.values()) versions.sort((a, b) => this.manager.compare(b, a));
    return offers;
  }

  async candidates(names: readonly string[], options: Options): Promise<Map<string, string>> {
    if (names.length === 0) return new Map();
    if (this.manager.candidates) return this.manager.candidates(names, options);
    return new Map(Array.from(await this.available(names, options), ([name, [newest = '']]) => [name, newest]));
  }

  /** Whether `version`, or a newer one, is installed. */
  hasAtLeast({ installed }: Inventory, name: string, version: string): boolean {
    return installed.get(name)?.some((one) => this.manager.compare(one, version) >= 0) ?? false;
  }

  get holds(): Holds {
    return this.manager.holds ?? this.lacks('holds');
  }

  async held(): Promise<Set<string>> {
    return new Set((await this.holds.list?.()) ?? (await this.inventory()).held);
  }

  lacks(feature: string): never {
    throw new SaltError('not-provided', `this host's package provider, ${this.provider}, has no ${feature}`);
  }

  /** Runs a transaction. One that fails may still have changed packages, so both are told. */
  async transact(run: () => Promise<void>): Promise<Transaction> {
    const before = await this.inventory();
    const error = await run().catch((thrown: unknown) => thrown);
    this.forgetInventory();
    const after = await this.inventory();
    return { before, after, changes: compareListings(before.installed, after.installed), error };
  }

  #stamp(): string {
    return this.manager.database
      .map((path) => statSync(path, { throwIfNoEntry: false }))
      .map((stats) => (stats?.size ? `${stats.ino} ${stats.size} ${stats.mtimeMs};` : ''))
      .join('');
  }
}

export interface Transaction {
  readonly before: Inventory;
  readonly after: Inventory;
  readonly changes: Changes;
  /** Undefined when all went well. */
  readonly error: unknown;
}
