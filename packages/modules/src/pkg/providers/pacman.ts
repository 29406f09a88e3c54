import { matchGlob } from '@salt-ts/core/internal';
import { splitLines } from '../../host/line-file.js';
import { flagsIf } from '../../host/operands.js';
import { groupVersions, matchPairs, type Options, type PackageManager } from '../manager.js';
import { comparePacman } from '../versions.js';
import {
  downloadsOnly,
  exitsWith,
  hasAction,
  nameEqualsVersion,
  repositoryOf,
  runTool,
  type ToolRules,
} from './tool.js';

/** A query that finds nothing exits with 1, and reports no error. */
const MAY_FIND_NOTHING: ToolRules = { accepts: ({ code, stderr }) => code === 1 && !/^error:/m.test(stderr) };

/** pacman's lock is a file that outlives a crash, so there is no point in waiting for it. */
async function transact(words: readonly string[], options: Options): Promise<void> {
  await runTool(['pacman', '--noconfirm', '--noprogressbar', ...words], { transaction: true }, options);
}

export default function pacman(): PackageManager {
  return {
    database: ['/var/lib/pacman/local'],
    compare: comparePacman,
    normalizeName: (name) => name,
    readInventory: async () => ({
      installed: groupVersions(matchPairs(await runTool(['pacman', '-Q'], MAY_FIND_NOTHING), /^(\S+) (\S+)$/gm)),
    }),
    async refresh(options) {
      const rows = matchPairs(await runTool(['pacman', '-Sy'], {}, options), /^ (\S+) (is up to date|downloading)/gm);
      return new Map(rows.map(([repository, state]) => [repository, state === 'downloading']));
    },
    async available(names, options) {
      const only = repositoryOf(options);
      const offers = matchPairs(
        await runTool(['pacman', '-Sl', '--', ...(only === undefined ? [] : [only])]),
        /^\S+ (\S+) (\S+)/gm,
      );
      return offers.filter(([offered]) => names.length === 0 || names.some((name) => matchGlob(name, offered)));
    },
    upgrades: async () =>
      new Map(matchPairs(await runTool(['pacman', '-Qu'], MAY_FIND_NOTHING), /^(\S+) \S+ -> (\S+)$/gm)),
    install(requests, options) {
      const only = repositoryOf(options);
      const flags = [
        ...flagsIf(options.sysupgrade, '--sysupgrade'),
        ...flagsIf(!hasAction(requests, 'reinstall'), '--needed'),
        ...flagsIf(downloadsOnly(options), '--downloadonly'),
      ];
      return transact(
        [
          '-S',
          ...flags,
          '--',
          ...requests.map((one) => (only === undefined ? '' : `${only}/`) + nameEqualsVersion(one)),
        ],
        options,
      );
    },
    installFiles: (paths, options) =>
      transact(['-U', ...flagsIf(!options.reinstall, '--needed'), '--', ...paths], options),
    remove: (names, purge, options) => transact([purge ? '-Rs' : '-R', '--', ...names], options),
    upgradeAll: (_full, options) => transact(['-Su', ...flagsIf(downloadsOnly(options), '--downloadonly')], options),
    owner: async (path) => splitLines(await runTool(['pacman', '-Qqo', '--', path], exitsWith(1)))[0] ?? '',
    files: async (name) => splitLines(await runTool(['pacman', '-Qql', '--', name])),
    async group(name) {
      const members = splitLines(await runTool(['pacman', '-Sgq', '--', name], MAY_FIND_NOTHING));
      return members.length > 0 ? { mandatory: [], default: members.sort(), optional: [], conditional: [] } : undefined;
    },
  };
}
