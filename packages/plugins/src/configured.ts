import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import {
  type Dict,
  didYouMean,
  errorCode,
  type Logger,
  messageOf,
  SaltError,
  str,
  toPlain,
  type Value,
} from '@salt-ts/core/internal';
import type { PlainObject, Plugin, Surroundings } from './index.js';
import { type Exports, runSourceFile, SOURCE_FILE } from './source-file.js';

export type PluginKind = keyof Plugin;
export type Plugged<K extends PluginKind> = NonNullable<Plugin[K]>[string];

const KINDS: PluginKind[] = [
  'functions',
  'states',
  'grains',
  'renderers',
  'outputters',
  'beacons',
  'runners',
  'returners',
  'fileservers',
  'extPillars',
  'auth',
];

const loaded = new Map<string, Plugin>();

/** What the `plugins` setting adds of one kind, by name. A later plug-in wins. Each is loaded once in a process. */
export function pluggedIn<K extends PluginKind>(opts: Dict, kind: K): Map<string, Plugged<K>> {
  const plugins = [opts.get('plugins') ?? []]
    .flat()
    .map((name) => pluginNamed(str(name), str(opts.get('config_dir') ?? '')));
  return new Map(plugins.flatMap((plugin) => Object.entries(plugin[kind] ?? {}) as [string, Plugged<K>][]));
}

export const plainObject = (value: Value): PlainObject => toPlain(value) as PlainObject;

export function surroundingsOf(opts: Dict, log: Logger): Surroundings {
  return { opts: plainObject(opts), log };
}

function pluginNamed(name: string, configDir: string): Plugin {
  const key = `${configDir}\0${name}`;
  const plugin = loaded.get(key) ?? checked(name, exportsOf(name, configDir));
  loaded.set(key, plugin);
  return plugin;
}

function exportsOf(name: string, configDir: string): Exports {
  const file = resolve(configDir, name);
  if (SOURCE_FILE.test(name) && existsSync(file)) return runSourceFile(file);
  // Beside the config first, then beside the commands themselves.
  const requires = [
    join(configDir, 'config'),
    ...process.argv
      .slice(1, 2)
      .filter(existsSync)
      .map((path) => realpathSync(path)),
  ].map((from) => createRequire(resolve(from)));
  for (const require of requires) {
    const folder = require.resolve
      .paths(name)
      ?.map((modules) => join(modules, name))
      .find(existsSync);
    try {
      return require(name) as Exports;
    } catch (error) {
      if (folder && errorCode(error) === 'ERR_PACKAGE_PATH_NOT_EXPORTED')
        return require(importEntryOf(folder)) as Exports;
      if (folder || errorCode(error) !== 'MODULE_NOT_FOUND')
        throw new SaltError('bad-plugin', `the plug-in ${name} cannot be loaded: ${messageOf(error)}`);
    }
  }
  throw new SaltError('bad-plugin', `there is no plug-in "${name}"`, {
    help: `give the path of a file, or run "npm install ${name}" in ${configDir}`,
  });
}

/** `require` can load an ES module, but does not look under the condition `import`. */
function importEntryOf(folder: string): string {
  let entry = (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Exports)['exports'];
  while (typeof entry === 'object' && entry !== null) {
    const choices = entry as Exports;
    entry = choices['.'] ?? choices['node'] ?? choices['import'] ?? choices['default'];
  }
  return join(folder, String(entry));
}

function checked(name: string, exports: Exports): Plugin {
  const plugin = Object(exports['default'] ?? exports) as Plugin;
  const stray = Object.keys(plugin).find((key) => !KINDS.includes(key as PluginKind));
  if (stray === undefined) return plugin;
  throw new SaltError('bad-plugin', `the plug-in ${name} exports "${stray}", which is no kind of plug-in`, {
    help: didYouMean(stray, KINDS) ?? `the kinds are ${KINDS.join(', ')}`,
  });
}
