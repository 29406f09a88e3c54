import { readLines } from '../../host/line-file.js';
import { flagsIf, optionIf } from '../../host/operands.js';
import { matchPairs, type Options, type PackageManager, type Request } from '../manager.js';
import { plainVersion, rpmBasics, splitArchitecture } from './rpm.js';
import { downloadsOnly, hasAction, nameEqualsVersion, repositoryOf, runTool } from './tool.js';

/** Updates, a reboot or a restart are needed, or a repository was skipped: the work was done all the same. */
const INFORMATIONAL = [100, 101, 102, 103, 106];
const NO_REPOSITORIES = 6;
const NOT_FOUND = 104;
const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));

/** The attributes of each element with a given name in zypper's XML. */
function parseElements(xml: string, element: string): Map<string, string>[] {
  const unescape = (text: string): string =>
    text.replace(/&(\w+);/g, (whole, name: string) => ENTITIES.get(name) ?? whole);
  return matchPairs(xml, new RegExp(`<${element} ([^>]*)>`, 'g')).map(
    ([attributes]) =>
      new Map(matchPairs(attributes, /([\w-]+)="([^"]*)"/g).map(([key, value]) => [key, unescape(value)])),
  );
}

function run(
  words: readonly string[],
  options: Options,
  alsoFine: readonly number[] = [],
  transaction = false,
): Promise<string> {
  const flags = [
    ...flagsIf(options.skip_verify, '--no-gpg-checks'),
    ...flagsIf(options.gpgautoimport, '--gpg-auto-import-keys'),
  ];
  const accepts = ({ code }: { code: number }): boolean => INFORMATIONAL.includes(code) || alsoFine.includes(code);
  return runTool(
    ['zypper', '--non-interactive', ...flags, ...words],
    { env: { ZYPP_LOCK_TIMEOUT: '600' }, accepts, transaction },
    options,
  );
}

function query(command: string, words: readonly string[], options: Options): Promise<string> {
  return run(['--no-refresh', '--xmlout', command, ...optionIf('--repo', repositoryOf(options)), ...words], options, [
    NOT_FOUND,
    NO_REPOSITORIES,
  ]);
}

async function fetchAndInstall(command: string, words: readonly string[], options: Options): Promise<void> {
  const flags = [
    ...optionIf(command === 'update' ? '--repo' : '--from', repositoryOf(options)),
    ...flagsIf(options.no_recommends, '--no-recommends'),
    ...flagsIf(downloadsOnly(options), '--download-only'),
  ];
  await run(['--no-refresh', command, '--auto-agree-with-licenses', ...flags, ...words], options, [], true);
}

export default function zypper(native: readonly string[]): PackageManager {
  const rpm = rpmBasics(native);
  const listing = (elements: Map<string, string>[]): [string, string][] =>
    elements.map((one) => [
      rpm.normalizeName(`${one.get('name')}.${one.get('arch')}`),
      plainVersion(one.get('edition') ?? ''),
    ]);
  const installFlags = (requests: readonly Request[]): string[] => [
    ...flagsIf(hasAction(requests, 'downgrade'), '--oldpackage'),
    ...flagsIf(hasAction(requests, 'reinstall'), '--force'),
  ];
  return {
    ...rpm,
    holds: {
      list: async () => readLines('/etc/zypp/locks').flatMap((line) => /^solvable_name: *(\S+)/.exec(line)?.[1] ?? []),
      set: async (names, held) => void (await run([held ? 'addlock' : 'removelock', '--', ...names], {})),
    },
    async refresh(options) {
      const text = await run(['refresh'], options, [NO_REPOSITORIES]);
      const rows = matchPairs(text, /^Repository '(.*)' is up to date|^Building repository '(.*)' cache/gm);
      return new Map(rows.map(([current, rebuilt]) => [current || rebuilt, rebuilt !== '']));
    },
    async available(names, options) {
      const bare = names.map((name) => splitArchitecture(name)[0]);
      const found = parseElements(
        await query('search', ['--details', '--match-exact', '--type', 'package', '--', ...bare], options),
        'solvable',
      );
      return listing(found.filter((one) => one.get('repository') !== '(System Packages)'));
    },
    upgrades: async (_full, options) =>
      new Map(listing(parseElements(await query('list-updates', [], options), 'update'))),
    install: (requests, options) =>
      fetchAndInstall(
        'install',
        [...installFlags(requests), '--name', '--', ...requests.map(nameEqualsVersion)],
        options,
      ),
    installFiles: (paths, options) =>
      fetchAndInstall('install', ['--oldpackage', ...flagsIf(options.reinstall, '--force'), '--', ...paths], options),
    remove: async (names, _purge, options) =>
      void (await run(['--no-refresh', 'remove', '--', ...names], options, [], true)),
    upgradeAll: (full, options) =>
      fetchAndInstall(
        full ? 'dist-upgrade' : 'update',
        flagsIf(full && options.novendorchange, '--no-allow-vendor-change'),
        options,
      ),
    async providerOf(capability, options) {
      const found = parseElements(
        await query('search', ['--provides', '--match-exact', '--type', 'package', '--', capability], options),
        'solvable',
      );
      const best =
        found.find((one) => one.get('name') === capability) ??
        found.find((one) => one.get('status') === 'installed') ??
        found[0];
      return best?.get('name');
    },
  };
}
