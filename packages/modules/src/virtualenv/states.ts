import { existsSync } from 'node:fs';
import {
  type Args,
  implementStates,
  pending,
  phases,
  type PipOptions,
  settled,
  virtualenvStateSpecs,
} from '@salt-ts/catalog/internal';
import { type Data, messageOf } from '@salt-ts/core/internal';
import { mustRun } from '../host/run.js';
import { freeze, mustChangePackages } from '../pip/pip.js';
import { splitRequirements } from '../pip/requirement.js';
import { creationCommand, pythonOf } from './create.js';

type Wanted = Args<typeof virtualenvStateSpecs.managed.params>;

function pipOptions(args: Wanted): PipOptions {
  return {
    ...args,
    bin_env: args.name,
    pkgs: splitRequirements(args.pip_pkgs ?? []),
    upgrade: args.pip_upgrade,
    download_cache: args.pip_download_cache,
    exists_action: args.pip_exists_action,
    ignore_installed: args.pip_ignore_installed,
    no_cache_dir: args.pip_no_cache_dir,
    cache_dir: args.pip_cache_dir,
  };
}

function hasPackages({ requirements, pip_pkgs }: Wanted): boolean {
  return Boolean(requirements?.length || pip_pkgs?.length);
}

/** The lines that only the first list has. Salt writes none as empty text. */
function onlyIn(lines: readonly string[], others: readonly string[]): string[] | '' {
  const own = lines.filter((line) => !others.includes(line));
  return own.length > 0 ? own : '';
}

const managed = phases<Wanted, boolean, { readonly exists: boolean }>({
  inspect: (_context, { name }) => existsSync(pythonOf(name)),
  plan(args, exists) {
    const subject = `The environment ${args.name}`;
    if (!exists || args.clear) return pending({ exists }, `${subject} would be ${exists ? 'cleared' : 'created'}`);
    if (!hasPackages(args)) return settled(`${subject} exists`);
    return {
      steps: { exists },
      dryRun: { result: true, comment: `${subject} exists; a real run checks its packages` },
    };
  },
  async apply(context, args, { exists }) {
    const options = pipOptions(args);
    const changes: Record<string, Data> = {};
    const isNew = !exists || args.clear;
    if (isNew) {
      if (exists) Object.assign(changes, { cleared_packages: await freeze(options), old: '' });
      await mustRun(await creationCommand(context, args.name, args), { user: args.user });
      // Salt puts here what `python -V` writes to standard error, which for Python 3 is nothing.
      changes['new'] = '';
    }
    const comment = `The environment ${args.name} ${isNew ? 'was created' : 'exists'}`;
    if (!hasPackages(args)) return { result: true, comment, changes };
    const before = await freeze(options);
    try {
      await mustChangePackages(context, 'install', options, context.saltenv);
    } catch (error) {
      return { result: false, comment: `${comment}, but ${messageOf(error)}`, changes };
    }
    const after = await freeze(options);
    const packages = { new: onlyIn(after, before), old: onlyIn(before, after) };
    return { result: true, comment, changes: { ...changes, ...((packages.new || packages.old) && { packages }) } };
  },
});

export default implementStates(virtualenvStateSpecs, { managed, manage: managed });
