import { implementFunctions, npmFunctionSpecs } from '@salt-ts/catalog/internal';
import { flagsIf, optionIf } from '../host/operands.js';
import { mustRun } from '../host/run.js';
import { changePackages, listPackages, npmOptions } from './npm.js';

export default implementFunctions(npmFunctionSpecs, {
  install(_context, args) {
    const words = ['install', ...flagsIf(args.dry_run, '--dry-run'), ...flagsIf(args.silent, '--loglevel=error')];
    return changePackages(args, words, args.pkg ? [args.pkg] : (args.pkgs ?? []));
  },
  async uninstall(_context, args) {
    await changePackages(args, ['uninstall'], [args.pkg]);
    return true;
  },
  list: (_context, args) => listPackages(args, optionIf('--depth', args.depth), args.pkg ? [args.pkg] : []),
  cache_path: async (_context, args) => (await mustRun(['npm', 'config', 'get', 'cache'], npmOptions(args))).trim(),
  async cache_clean(_context, args) {
    await mustRun(['npm', 'cache', 'clean', ...flagsIf(args.force, '--force')], npmOptions(args));
    return true;
  },
});
