import { SaltError } from '@salt-ts/core/internal';
import { flagsIf, splitCommas } from '../../host/operands.js';
import { findProgram, runProgram } from '../../host/run.js';
import { matchPairs, type Options, type PackageGroup, type PackageManager, type Request } from '../manager.js';
import { plainVersion, rpmBasics, splitArchitecture } from './rpm.js';
import { downloadsOnly, exitsWith, repositoryOf, runTool, type ToolRules } from './tool.js';

/** The exit code of `check-update` when there are updates. */
const HAS_UPDATES = 100;
const NO_MATCH: ToolRules = {
  accepts: ({ code, stderr }) => code === 1 && /no matching packages|no matches found/i.test(stderr),
};

/** The rows of `list` and `check-update`. A long name pushes the rest of its row onto the next line. */
export function parseListing(text: string): [string, string][] {
  const [rows = ''] = text.split(/^Obsoleting packages/im);
  return matchPairs(rows, /^(\S+\.\w+)\s+(\S+-\S+)\s+\S+ *$/gm).filter(([name]) => !name.endsWith('.src'));
}

/** `name-0:1.0-1.*` from dnf 4, `0:name-1.0-1.*` from yum, `Package name: name` from dnf 5. */
export function parseVersionLocks(text: string): string[] {
  return matchPairs(text, /^(?:\d+:)?([^!\s]\S*)-[^-\s]+-[^-\s]+$|^Package name: (\S+)/gm).map(
    ([old, current]) => old || current,
  );
}

/** From `group info`: a heading for each kind, then a package a line. yum marks each with its state. */
export function parseGroup(text: string): PackageGroup | undefined {
  const group: PackageGroup = { mandatory: [], default: [], optional: [], conditional: [] };
  let kind: string[] | undefined;
  for (const line of text.split('\n')) {
    const heading = /^ ?(mandatory|default|optional|conditional) packages *:(.*)/i.exec(line);
    if (heading) kind = group[heading[1]?.toLowerCase() as keyof PackageGroup];
    else if (!line.startsWith('  ')) kind = undefined;
    const name = /^[\s:=+-]*(\S+)/.exec(heading ? (heading[2] ?? '') : line)?.[1];
    if (name !== undefined) kind?.push(name);
  }
  return Object.values(group).some((names) => names.length > 0) ? group : undefined;
}

function repositoryFlags(options: Options): string[] {
  const only = repositoryOf(options);
  const [disabled, enabled] = only === undefined ? [options.disablerepo, options.enablerepo] : [['*'], [only]];
  return [
    ...splitCommas(disabled ?? []).map((repo) => `--disablerepo=${repo}`),
    ...splitCommas(enabled ?? []).map((repo) => `--enablerepo=${repo}`),
    ...flagsIf(options.disableexcludes !== undefined, `--disableexcludes=${options.disableexcludes}`),
    ...splitCommas(options.setopt ?? []).map((setting) => `--setopt=${setting}`),
    ...flagsIf(options.skip_verify, '--nogpgcheck'),
  ];
}

function packageSpec({ name, version }: Request): string {
  const [bare, architecture] = splitArchitecture(name);
  return version === undefined ? name : `${bare}-${version}${architecture}`;
}

/** dnf, or yum where there is no dnf. Both wait for their own lock. */
export default function dnf(native: readonly string[]): PackageManager {
  const rpm = rpmBasics(native);
  const program = ['dnf', 'dnf5'].find((name) => findProgram(name)) ?? 'yum';
  const command = (options: Options): string[] => [program, '--quiet', '--assumeyes', ...repositoryFlags(options)];
  const query = (words: string[], options: Options, rules?: ToolRules): Promise<string> =>
    runTool([...command(options), ...words], rules, options);
  const listing = (text: string): [string, string][] =>
    parseListing(text).map(([name, version]) => [rpm.normalizeName(name), plainVersion(version)]);
  const transact = async (verb: string, operands: readonly string[], options: Options): Promise<void> => {
    const flags = [
      ...flagsIf(downloadsOnly(options), '--downloadonly'),
      // yum would pass over an unknown name as long as another is found.
      ...(program === 'yum'
        ? ['--setopt=skip_missing_names_on_install=0']
        : flagsIf(verb === 'install', '--best', '--allowerasing')),
    ];
    await query([verb, ...flags, ...operands], options, { transaction: true });
  };
  const versionlock = async (words: string[]): Promise<string> => {
    const { code, stdout, stderr } = await runProgram([...command({}), 'versionlock', ...words]);
    if (code === 0) return stdout;
    const help = /no such command/i.test(stderr + stdout)
      ? `install ${program === 'yum' ? 'yum' : 'python3-dnf'}-plugin-versionlock`
      : undefined;
    throw new SaltError('program-failed', `${program} versionlock failed: ${stderr.trim()}`, { help });
  };
  return {
    ...rpm,
    holds: {
      list: async () => parseVersionLocks(await versionlock(['list'])),
      set: async (names, held) =>
        void (await versionlock([
          held ? 'add' : 'delete',
          ...names.map((name) => (held || program !== 'yum' ? name : `*:${name}-[0-9]*`)),
        ])),
    },
    async refresh(options) {
      await query(['clean', 'expire-cache'], options);
      const { code } = await runProgram([...command(options), 'check-update']);
      return code === HAS_UPDATES ? true : code === 0 ? null : false;
    },
    available: async (names, options) =>
      listing(
        await query(
          ['list', program === 'yum' ? 'available' : '--available', '--showduplicates', ...names],
          options,
          NO_MATCH,
        ),
      ),
    upgrades: async (_full, options) =>
      new Map(listing(await query(['check-update'], options, exitsWith(HAS_UPDATES)))),
    async install(requests, options) {
      for (const action of ['install', 'upgrade', 'downgrade', 'reinstall']) {
        const specs = requests.filter((request) => request.action === action).map(packageSpec);
        if (specs.length > 0) await transact(action, specs, options);
      }
    },
    async installFiles(paths, options) {
      await transact('install', paths, options);
      if (options.reinstall) await transact('reinstall', paths, options);
    },
    remove: (names, _purge, options) => transact('remove', names, options),
    upgradeAll: (_full, options) => transact('upgrade', [], options),
    group: async (name, options) =>
      parseGroup(await runTool([program, ...repositoryFlags(options), 'group', 'info', name], {}, options)),
  };
}
