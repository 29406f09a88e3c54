import { splitLines } from '../../host/line-file.js';
import { flagsIf, optionIf } from '../../host/operands.js';
import { groupVersions, matchPairs, type Options, type PackageManager } from '../manager.js';
import { compareApk } from '../versions.js';
import { exitsWith, hasAction, nameEqualsVersion, repositoryOf, runTool } from './tool.js';

/** apk writes `name-1.2.3-r0`, and a name may hold dashes and digits of its own. */
export function parsePackages(text: string): [string, string][] {
  return matchPairs(text, /^(\S+)-(\d[^-\s]*-r\d+)$/gm);
}

/** From `apk version`: `name-1.0-r0   < 1.1-r0`. */
export function parseUpgrades(text: string): Map<string, string> {
  return new Map(matchPairs(text, /^(\S+)-\d[^-\s]*-r\d+\s*< (\S+)/gm));
}

function run(words: readonly string[], options: Options = {}): Promise<string> {
  const flags = [
    ...flagsIf(options.skip_verify, '--allow-untrusted'),
    ...optionIf('--repository', repositoryOf(options)),
  ];
  return runTool(['apk', '--wait', '600', '--no-progress', ...flags, ...words], {}, options);
}

export default function apk(): PackageManager {
  return {
    database: ['/lib/apk/db/installed'],
    compare: compareApk,
    normalizeName: (name) => name,
    readInventory: async () => ({ installed: groupVersions(parsePackages(await run(['info', '-v']))) }),
    refresh: async (options) =>
      new Map(matchPairs(await run(['update'], options), /\[(\S+)\]$/gm).map(([url]) => [url, true])),
    available: async (names, options) => parsePackages(await run(['search', '--all', '--exact', ...names], options)),
    upgrades: async (_full, options) => parseUpgrades(await run(['version', '-l', '<'], options)),
    async install(requests, options) {
      await run(
        ['add', ...flagsIf(hasAction(requests, 'upgrade'), '--upgrade'), ...requests.map(nameEqualsVersion)],
        options,
      );
      const again = requests.filter(({ action }) => action === 'reinstall').map(({ name }) => name);
      if (again.length > 0) await run(['fix', '--reinstall', ...again], options);
    },
    installFiles: async (paths, options) => void (await run(['add', ...paths], options)),
    remove: async (names, purge, options) => void (await run(['del', ...flagsIf(purge, '--purge'), ...names], options)),
    upgradeAll: async (_full, options) => void (await run(['upgrade'], options)),
    async owner(path) {
      const text = await runTool(['apk', 'info', '--who-owns', path], exitsWith(1));
      return parsePackages(/ is owned by (\S+)$/m.exec(text)?.[1] ?? '')[0]?.[0] ?? '';
    },
    files: async (name) =>
      splitLines(await run(['info', '--quiet', '--contents', name]))
        .filter(Boolean)
        .map((path) => `/${path}`),
  };
}
