import { statSync } from 'node:fs';
import { hasWildcard, matchGlob, SaltError } from '@salt-ts/core/internal';
import { splitLines } from '../../host/line-file.js';
import { flagsIf, operand, optionIf } from '../../host/operands.js';
import { groupVersions, matchPairs, type Options, type PackageManager } from '../manager.js';
import { compareDebian } from '../versions.js';
import * as output from './apt-output.js';
import {
  downloadsOnly,
  exitsWith,
  hasAction,
  nameEqualsVersion,
  repositoryOf,
  runTool,
  type ToolRules,
} from './tool.js';

const UNATTENDED: ToolRules = {
  env: {
    DEBIAN_FRONTEND: 'noninteractive',
    APT_LISTBUGS_FRONTEND: 'none',
    APT_LISTCHANGES_FRONTEND: 'none',
    UCF_FORCE_CONFFOLD: '1',
  },
  busy: /Could not get lock .*(held by|temporarily unavailable)|lock(ed| was locked) by another process/,
};
const TRANSACTION: ToolRules = { ...UNATTENDED, transaction: true };
/** Otherwise apt takes an unknown name with a dot or a plus for a regular expression. */
const NO_REGEX = ['-o', 'APT::Cmd::Pattern-Only=true'];
const DESCRIBED = {
  name: 'Package',
  architecture: 'Architecture',
  group: 'Section',
  packager: 'Maintainer',
  source: 'source:Package',
  version: 'Version',
  url: 'Homepage',
  description: 'Description',
};

function conffileFlags(options: Options): string[] {
  return options.force_conf_new ? ['--force-confnew'] : ['--force-confold', '--force-confdef'];
}

async function aptGet(words: readonly string[], options: Options): Promise<void> {
  const flags = [
    ...NO_REGEX,
    ...conffileFlags(options).flatMap((flag) => ['-o', `DPkg::Options::=${flag}`]),
    ...optionIf('-t', repositoryOf(options)),
    ...flagsIf(options.skip_verify, '--allow-unauthenticated'),
    ...flagsIf(options.install_recommends === false, '--no-install-recommends'),
    ...flagsIf(options.allow_downgrades || options.force_yes, '--allow-downgrades'),
    ...flagsIf(options.force_yes, '--allow-remove-essential', '--allow-change-held-packages'),
    ...flagsIf(downloadsOnly(options), '--download-only'),
  ];
  await runTool(['apt-get', '-q', '-y', ...flags, ...words], TRANSACTION, options);
}

function listsAreFresh(seconds = 0): boolean {
  const lists = statSync('/var/lib/apt/lists', { throwIfNoEntry: false });
  return lists !== undefined && seconds > 0 && Date.now() - lists.mtimeMs < seconds * 1000;
}

async function expandWildcards(names: readonly string[]): Promise<string[]> {
  if (names.length > 0 && !names.some(hasWildcard)) return [...names];
  const all = splitLines(await runTool(['apt-cache', 'pkgnames'])).sort();
  return all.filter((one) => names.length === 0 || names.some((name) => matchGlob(name, one)));
}

export async function listUnneeded(): Promise<string[]> {
  return matchPairs(await runTool(['apt-get', '--simulate', 'autoremove']), /^Remv (\S+)/gm)
    .map(([name]) => name)
    .sort();
}

export function removeUnneeded(purge: boolean): Promise<void> {
  return aptGet([...flagsIf(purge, '--purge'), 'autoremove'], {});
}

export async function readSelections(pattern = '*'): Promise<Map<string, string[]>> {
  const text = await runTool(['dpkg', '--get-selections', operand('pattern', pattern)]);
  return groupVersions(matchPairs(text, /^(\S+)\s+(\S+)$/gm).map(([name, selection]) => [selection, name]));
}

export default function apt([native]: readonly string[]): PackageManager {
  const normalizeName = (name: string): string => {
    const [bare = name, architecture] = name.split(':');
    return [native, 'all', 'any', ''].includes(architecture) ? bare : name;
  };
  return {
    database: ['/var/lib/dpkg/status'],
    compare: compareDebian,
    normalizeName,
    holds: {
      yieldsToInstall: true,
      set: async (names, held) =>
        void (await runTool(['apt-mark', held ? 'hold' : 'unhold', '--', ...names], UNATTENDED)),
    },
    readInventory: async () =>
      output.parseInventory(
        await runTool(['dpkg-query', '--show', '--showformat', output.INVENTORY_FORMAT]),
        normalizeName,
      ),
    async refresh(options) {
      if (listsAreFresh(options.cache_valid_time)) return {};
      const { lists, failed } = output.parseRefresh(await runTool(['apt-get', '-q', 'update'], UNATTENDED, options));
      if (options.failhard && failed.length > 0)
        throw new SaltError('refresh-failed', `apt could not fetch ${failed.join(', ')}`);
      return lists;
    },
    async available(patterns) {
      const names = await expandWildcards(patterns);
      const offers: [string, string][] = [];
      // The whole archive's names would not fit on one command line.
      while (names.length > 0)
        offers.push(
          ...output.parseOffers(await runTool(['apt-cache', ...NO_REGEX, 'madison', '--', ...names.splice(0, 10_000)])),
        );
      return offers;
    },
    candidates: async (names, options) =>
      output.parseCandidates(
        await runTool(['apt-cache', ...NO_REGEX, ...optionIf('-t', repositoryOf(options)), 'policy', '--', ...names]),
      ),
    upgrades: async (full, options) =>
      output.parseUpgrades(
        await runTool([
          'apt-get',
          '--simulate',
          ...optionIf('-t', repositoryOf(options)),
          full ? 'dist-upgrade' : 'upgrade',
        ]),
      ),
    install(requests, options) {
      const removal = requests.find(({ name }) => name.endsWith('-'));
      if (removal)
        throw new SaltError('bad-name', `"${removal.name}" is no package: apt would take the "-" to mean removal`);
      const flags = [
        ...flagsIf(options.only_upgrade, '--only-upgrade'),
        ...flagsIf(hasAction(requests, 'downgrade'), '--allow-downgrades'),
        ...flagsIf(hasAction(requests, 'reinstall'), '--reinstall'),
      ];
      return aptGet([...flags, 'install', '--', ...requests.map(nameEqualsVersion)], options);
    },
    async installFiles(paths, options) {
      const flags = [...conffileFlags(options), ...flagsIf(options.skip_verify, '--force-bad-verify')];
      await runTool(['dpkg', '--install', ...flags, '--', ...paths], TRANSACTION, options);
    },
    fileVersion: async (path) => (await runTool(['dpkg-deb', '--field', path, 'Version'])).trim(),
    remove: (names, purge, options) => aptGet([purge ? 'purge' : 'remove', '--', ...names], options),
    upgradeAll: (full, options) => aptGet([full ? 'dist-upgrade' : 'upgrade'], options),
    owner: async (path) => output.parseOwner(await runTool(['dpkg-query', '--search', '--', path], exitsWith(1))),
    files: async (name) =>
      splitLines(await runTool(['dpkg-query', '--listfiles', '--', name])).filter((line) => line.startsWith('/')),
    async describe(name) {
      const format = [...Object.values(DESCRIBED), 'db-fsys:Last-Modified'].map((field) => `\${${field}}\x1f`).join('');
      const values = (await runTool(['dpkg-query', '--show', '--showformat', format, '--', name])).split('\x1f');
      const keys = Object.keys(DESCRIBED);
      const installed = new Date(Number(values[keys.length]) * 1000).toISOString().replace('.000', '');
      return {
        ...Object.fromEntries(keys.map((key, at) => [key, values[at] ?? '']).filter(([, value]) => value)),
        install_date: installed,
      };
    },
  };
}

export async function showRecords(names: readonly string[], fields: readonly string[]): Promise<output.Records> {
  if (names.length === 0) return new Map();
  // Code 100 also stands for a broken package list, so the message decides.
  const rules: ToolRules = { accepts: ({ stderr }) => stderr.includes('No packages found') };
  return output.parseRecords(await runTool(['apt-cache', ...NO_REGEX, 'show', '--', ...names], rules), fields);
}
