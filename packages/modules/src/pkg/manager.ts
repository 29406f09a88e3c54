import type { PackageOptions } from '@salt-ts/catalog/internal';
import type { Data } from '@salt-ts/core/internal';
import type { CompareVersions } from './versions.js';

export type Options = Partial<PackageOptions>;

export interface Inventory {
  /** More than one version of a name may be installed, as kernels are. */
  readonly installed: Map<string, string[]>;
  /** Packages that were removed, and whose configuration files remain. */
  readonly leftovers?: Map<string, string[]>;
  /** Installed packages that are marked to be purged. */
  readonly toPurge?: Map<string, string[]>;
  /** Packages whose installation stopped halfway. They do not count as installed, but can be removed. */
  readonly broken?: Map<string, string[]>;
  /** Given where the same query tells it. */
  readonly held?: Set<string>;
}

/** One package for the manager to fetch. With no version, the manager chooses. */
export interface Request {
  readonly name: string;
  readonly version?: string | undefined;
  readonly action: 'install' | 'upgrade' | 'downgrade' | 'reinstall';
}

export interface Holds {
  /** Whether a held package is released for a change even when `update_holds` is not set. */
  readonly yieldsToInstall?: boolean;
  /** Left out where the inventory has them. */
  list?(): Promise<string[]>;
  set(names: readonly string[], held: boolean): Promise<void>;
}

export interface PackageGroup {
  readonly mandatory: string[];
  readonly default: string[];
  readonly optional: string[];
  readonly conditional: string[];
}

/** One package manager. Names are checked before they get here, and what changed is worked out afterwards. */
export interface PackageManager {
  /** The paths that change whenever a package does. */
  readonly database: readonly string[];
  readonly compare: CompareVersions;
  readonly holds?: Holds;
  normalizeName(name: string): string;
  readInventory(): Promise<Inventory>;
  refresh(options: Options & { readonly failhard?: boolean }): Promise<Data>;
  /** Each name and version on offer. Names may be wildcards, and none means all. */
  available(names: readonly string[], options: Options): Promise<[string, string][]>;
  /** The version that an install would choose, where that need not be the newest. */
  candidates?(names: readonly string[], options: Options): Promise<Map<string, string>>;
  upgrades(full: boolean, options: Options): Promise<Map<string, string>>;
  install(requests: readonly Request[], options: Options): Promise<void>;
  installFiles(paths: readonly string[], options: Options & { readonly reinstall?: boolean }): Promise<void>;
  /** The version in a package file. */
  fileVersion?(path: string): Promise<string>;
  remove(names: readonly string[], purge: boolean, options: Options): Promise<void>;
  upgradeAll(full: boolean, options: Options): Promise<void>;
  owner(path: string): Promise<string>;
  files(name: string): Promise<string[]>;
  describe?(name: string): Promise<Record<string, Data>>;
  group?(name: string, options: Options): Promise<PackageGroup | undefined>;
  /** The package that provides a capability. */
  providerOf?(capability: string, options: Options): Promise<string | undefined>;
}

/** Makes a manager for a host, given the names of its architecture. */
export type ManagerFactory = (architectures: readonly string[]) => PackageManager;

export function groupVersions(pairs: Iterable<readonly [string, string]>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [name, version] of pairs) {
    const versions = groups.get(name) ?? [];
    if (!versions.includes(version)) groups.set(name, [...versions, version]);
  }
  return groups;
}

/** The first two groups of each match. */
export function matchPairs(text: string, pattern: RegExp): [string, string][] {
  return Array.from(text.matchAll(pattern), ([, first = '', second = '']) => [first, second]);
}
