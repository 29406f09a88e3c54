import type { FileClient } from '@salt-ts/catalog/internal';
import type { Dict, Source } from '@salt-ts/core/internal';
import type { Roots } from '@salt-ts/fileserver/internal';
import type { Fixture } from './fixtures.js';

export type RuleLevel = 'error' | 'warning' | 'off';

export interface MinionSettings {
  readonly id: string;
  /** Complete: what was given, over those of the nearest built-in system. */
  readonly grains: Dict;
  /** Merged over what the pillar tree gives. */
  readonly pillar?: Dict | undefined;
  readonly saltenv?: string | undefined;
  readonly pillarenv?: string | undefined;
  /** Tried before the project's. */
  readonly fixtures?: readonly Fixture[] | undefined;
}

/** What the config file, the flags or a library caller say. Paths are absolute. */
export interface ProjectSettings {
  readonly fileRoots: Roots;
  readonly pillarRoots: Roots;
  /** A file that is every minion's pillar, for a formula with no pillar tree. */
  readonly pillarExample?: Source | undefined;
  /** With none, the built-in ones are used. */
  readonly minions?: readonly MinionSettings[] | undefined;
  /** Salt's own options, such as `nodegroups`. */
  readonly options?: Dict | undefined;
  readonly fixtures?: readonly Fixture[] | undefined;
  readonly rules?: ReadonlyMap<string, RuleLevel> | undefined;
  /** Globs of paths under a root, for files that lint leaves alone. */
  readonly ignore?: readonly string[] | undefined;
  readonly baseline?: string | undefined;
}

/** Plain data, so a caller can serve another revision with `{ ...project, files, pillarFiles }`. */
export interface Project extends ProjectSettings {
  readonly minions: readonly MinionSettings[];
  /** False when `minions` are the built-in ones, which only stand for machines that nobody has described. */
  readonly hasOwnMinions: boolean;
  readonly opts: Dict;
  readonly files: FileClient;
  readonly pillarFiles: FileClient;
}
