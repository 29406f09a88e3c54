import { type Context, implementFunctions, pipFunctionSpecs, type PipOptions } from '@salt-ts/catalog/internal';
import type { Data } from '@salt-ts/core/internal';
import { runReport } from '../host/run-report.js';
import { askPip, changePackages, freeze, listPackages, upgradePackages } from './pip.js';
import { projectKey, splitRequirements } from './requirement.js';

function changing(
  verb: 'install' | 'uninstall',
): (context: Context, args: PipOptions & { saltenv: string }) => Promise<Data> {
  return async (context, args) => {
    const options = { ...args, pkgs: splitRequirements(args.pkgs ?? []) };
    return runReport(context, await changePackages(context, verb, options, args.saltenv));
  };
}

export default implementFunctions(pipFunctionSpecs, {
  install: changing('install'),
  uninstall: changing('uninstall'),
  freeze: (_context, args) => freeze(args),
  async list(_context, args) {
    const matching = [...(await listPackages(args))].filter(([key]) => key.startsWith(projectKey(args.prefix)));
    return new Map(matching.map(([, { name, version }]) => [name, version]));
  },
  version: async (_context, args) => /^pip (\S+)/.exec(await askPip(args, '--version'))?.[1],
  is_installed: async (_context, args) => (await listPackages(args)).has(projectKey(args.pkgname)),
  async list_upgrades(_context, args) {
    const outdated = await listPackages(args, '--outdated');
    return new Map(Array.from(outdated.values(), ({ name, latest_version = '' }) => [name, latest_version]));
  },
  upgrade_available: async (_context, args) => (await listPackages(args, '--outdated')).has(projectKey(args.pkg)),
  upgrade: async (context, args) => upgradePackages(context, args, await listPackages(args, '--outdated')),
});
