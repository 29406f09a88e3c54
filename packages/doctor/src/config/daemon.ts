import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, type ConfigFile, loadConfig, readConfigFiles } from '@salt-ts/config/internal';
import { dict, type Dict, isDict, type Span, truthy, type Value } from '@salt-ts/core/internal';
import { locateInYaml } from '@salt-ts/renderer/internal';
import type { Findings } from '../findings.js';

export type Role = 'master' | 'minion';

/** The config of a master or a minion, as that daemon would read it. */
export interface Daemon {
  readonly role: Role;
  /** Undefined when the daemon would refuse it. */
  readonly config: Config | undefined;
  readonly configDir: string;
  readonly files: readonly ConfigFile[];
  readonly written: Dict;
  readonly hasPlugins: boolean;
  /** Where a setting is written. With `word`, where that key or text stands within the setting. */
  locate(key: Value, word?: Value): Span | undefined;
}

export function rolesIn(configDir: string): Role[] {
  const roles: Role[] = ['master', 'minion'];
  return roles.filter((role) => [role, `${role}.d`].some((name) => existsSync(join(configDir, name))));
}

/** Undefined when the files do not parse. */
export async function readDaemon(role: Role, configDir: string, findings: Findings): Promise<Daemon | undefined> {
  const main = join(configDir, role);
  const read = await findings.attempt('file', role, main, () => readConfigFiles(main, `${role}.d/*.conf`));
  for (const file of read?.files.map(({ source }) => source.file) ?? [main]) findings.read.add(file);
  if (!read) return undefined;
  // A minion with no id would guess one and write it down, and a plug-in would run as soon as it is asked for.
  const overrides = dict({ id: role, plugins: [] });
  return {
    ...read,
    role,
    configDir,
    config: await findings.attempt('file', role, main, () => loadConfig(role, { configDir, overrides })),
    hasPlugins: truthy(read.written.get('plugins')),
    locate(key, word) {
      const holders = read.files.filter(({ settings }) => settings.has(key)).reverse();
      for (const { source, settings } of word === undefined ? [] : holders) {
        const found = pathTo(word ?? null, settings.get(key) ?? null);
        if (found) return locateInYaml(source, [key, ...found], 'key');
      }
      return holders[0] && locateInYaml(holders[0].source, [key], 'key');
    },
  };
}

/** The shallowest key or value that is `word`. */
function pathTo(word: Value, root: Value): Value[] | undefined {
  const pending: [Value, Value[]][] = [[root, []]];
  for (const [value, path] of pending) {
    if (value === word || (typeof word === 'string' && path.at(-1) === word)) return path;
    const children: Iterable<[Value, Value]> = isDict(value) ? value : Array.isArray(value) ? value.entries() : [];
    for (const [step, child] of children) pending.push([child, [...path, step]]);
  }
  return undefined;
}
