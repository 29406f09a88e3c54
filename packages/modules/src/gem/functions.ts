import { gemFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { operand } from '../host/operands.js';
import { changeSources, gem, gemNames, installGems, listSources, uninstallGems } from './gem.js';

export default implementFunctions(gemFunctionSpecs, {
  install: (_context, args) => installGems(args, args.gems),
  uninstall: (_context, args) => uninstallGems(args, args.gems),
  update: (_context, args) => gem(args, ['update', ...gemNames(args.gems)]),
  update_system: (_context, args) =>
    gem(args, ['update', '--system', ...(args.version ? [operand('version', args.version)] : [])]),
  version: (_context, args) => gem(args, ['--version']),
  async list(_context, args) {
    const output = await gem(args, ['list', ...(args.prefix ? [operand('gem', args.prefix)] : [])]);
    const lines = output.matchAll(/^(\S+) \((.+)\)$/gm);
    return new Map(Array.from(lines, ([, name = '', versions = '']) => [name, versions.split(', ')]));
  },
  async list_upgrades(_context, args) {
    const lines = (await gem(args, ['outdated'])).matchAll(/^(\S+) \(\S+ < (\S+)\)$/gm);
    return new Map(Array.from(lines, ([, name = '', newest = '']) => [name, newest]));
  },
  sources_list: (_context, args) => listSources(args),
  sources_add: (_context, args) => changeSources(args, 'add', args.source_uri),
  sources_remove: (_context, args) => changeSources(args, 'remove', args.source_uri),
});
