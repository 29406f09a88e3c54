import { existsSync } from 'node:fs';
import { implementStates, npmStateSpecs, pending, phases, settled } from '@salt-ts/catalog/internal';
import type { Dict } from '@salt-ts/core/internal';
import { redactUrl } from '../host/http-client.js';
import { flagsIf } from '../host/operands.js';
import { findProgram } from '../host/run.js';
import { changePackages, isInstalled, listPackages, type Place, reportsChange } from './npm.js';

/** In a dry run, npm or the folder may be still to come. */
function canAsk({ dir }: Place): boolean {
  return findProgram('npm') !== undefined && (dir === undefined || existsSync(dir));
}

async function installedAt(place: Place): Promise<Dict> {
  return canAsk(place) ? listPackages(place, ['--depth=0']) : new Map();
}

export default implementStates(npmStateSpecs, {
  installed: phases({
    async inspect(_context, args) {
      const wanted = args.pkgs ?? [args.name];
      if (args.force_reinstall) return wanted;
      const installed = await installedAt(args);
      const missing: string[] = [];
      for (const one of wanted) if (!(await isInstalled(args, installed, one))) missing.push(one);
      return missing;
    },
    plan(_args, missing) {
      if (missing.length === 0) return settled('The packages are already installed');
      const names = missing.map(redactUrl);
      return pending(missing, `These would be installed: ${names.join(', ')}`, { old: [], new: names });
    },
    async apply(_context, args, missing: string[]) {
      await changePackages(args, ['install'], missing);
      const names = missing.map(redactUrl);
      return { result: true, comment: `Installed ${names.join(', ')}`, changes: { old: [], new: names } };
    },
  }),
  removed: phases({
    inspect: async (_context, args) => isInstalled(args, await installedAt(args), args.name),
    plan: ({ name }, found) =>
      found ? pending(name, `${name} would be removed`) : settled(`${name} is not installed`),
    async apply(_context, args, name: string) {
      await changePackages(args, ['uninstall'], [name]);
      return { result: true, comment: `${name} was removed`, changes: new Map([[name, 'Removed']]) };
    },
  }),
  bootstrap: phases({
    async inspect(_context, { name: dir, user }) {
      // Some versions of npm run the project's own scripts even in a dry run.
      const words = ['install', '--dry-run', '--ignore-scripts'];
      return !canAsk({ dir }) || reportsChange(await changePackages({ dir, user }, words, []));
    },
    plan: ({ name }, differs) =>
      differs
        ? pending(name, `The dependencies of ${name} would be installed`)
        : settled(`The dependencies of ${name} are installed`),
    async apply(_context, { user, silent }, dir: string) {
      await changePackages({ dir, user }, ['install', ...flagsIf(silent, '--loglevel=error')], []);
      const changes = new Map([[dir, 'Bootstrapped']]);
      return { result: true, comment: `The dependencies of ${dir} were installed`, changes };
    },
  }),
});
