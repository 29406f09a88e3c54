import { loadPython, type Context, newJob } from '@salt-ts/catalog/internal';
import { type Dict, formatError, type Logger, loggerFrom, str, updateDict, type Value } from '@salt-ts/core/internal';
import { configuredFiles } from '@salt-ts/fileserver/internal';
import { builtInModules } from '../registry.js';
import { describe, shownName } from './python-modules.js';

/** The built-in grains that Salt's own `core.py` does not give, and the id. */
const BESIDE_CORE =
  /^(?:id|disks|ssds|shell|transactional|efi.*|zfs_.*|[pug]id|(?:user|group)name|package|salt_ts_version)$/;

/** Adds what each public function of these files returns. One that fails is reported and left out. */
export async function addPythonGrains(
  opts: Dict,
  files: string[],
  grains: Dict,
  log: Logger | undefined,
): Promise<void> {
  const { runPython } = await loadPython();
  const ownLog = log ?? loggerFrom(() => {});
  // The pillar and the tree's own functions depend on the grains, so neither is there yet.
  const context: Context = {
    ...builtInModules(),
    opts,
    log: ownLog,
    files: configuredFiles(opts, ownLog),
    caller: 'module',
    job: newJob(''),
    grains: async () => grains,
    pillar: async () => new Map(),
  };
  const leaveOut = (what: string) => (error: unknown) => {
    if (!log) throw error;
    log.error(`the grains of ${what} are left out: ${formatError(error)}`);
  };
  // As in Salt, a tree's own `core.py` comes before the others.
  for (const file of files.toSorted((a, b) => Number(b === 'core.py') - Number(a === 'core.py'))) {
    const shown = shownName('grains', file);
    const described = await describe(context, 'grains', file).catch(leaveOut(shown));
    const given = new Set<Value>();
    let isWhole = true;
    for (const name of described?.functions.keys() ?? []) {
      const job = { op: 'grains', body: { file, name }, file: shown, keeps: false } as const;
      const answer = await runPython(context, job).catch(leaveOut(`${name} in ${shown}`));
      isWhole &&= answer !== undefined;
      const found = (answer ?? new Map()) as Dict;
      for (const key of found.keys()) given.add(key);
      if (opts.get('grains_deep_merge') === true) updateDict(grains, found);
      else for (const [key, value] of found) grains.set(key, value);
    }
    // A tree's edition of Salt's own file takes its place, so a grain that it leaves out is not there.
    if (file === 'core.py' && isWhole && given.has('os'))
      for (const key of grains.keys()) if (!given.has(key) && !BESIDE_CORE.test(str(key))) grains.delete(key);
  }
}
