import {
  implementStates,
  pending,
  phases,
  type PipOptions,
  pipStateSpecs,
  type Plan,
  settled,
} from '@salt-ts/catalog/internal';
import type { Dict } from '@salt-ts/core/internal';
import { redactUrl } from '../host/http-client.js';
import { findPip, listPackages, missingPip, mustChangePackages, type Packages, upgradePackages } from './pip.js';
import { isMet, parseRequirement, projectKey, type Requirement } from './requirement.js';

function withPipBin<A extends PipOptions & { readonly pip_bin: string | undefined }>(args: A): A {
  return { ...args, bin_env: args.bin_env ?? args.pip_bin };
}

async function packagesIfPip(options: PipOptions, ...filters: string[]): Promise<Packages | undefined> {
  return findPip(options) && listPackages(options, ...filters);
}

/** An earlier state may bring pip, so its absence fails a real run only. */
function withoutPip(options: PipOptions): Plan<never> {
  const comment = missingPip(options);
  return { outcome: { result: false, comment }, dryRun: { result: null, comment } };
}

function versionIn(packages: Packages, { name }: Requirement): string | undefined {
  return name === undefined ? undefined : packages.get(projectKey(name))?.version;
}

/** What pip's last line says that it installed, with versions. */
function justInstalled(output: string): Packages {
  const words = /^Successfully installed (.*)/m.exec(output)?.[1]?.split(' ') ?? [];
  return new Map(
    words.map((word) => {
      const [, name = word, version = '???'] = /^(.+)-(\d[^-]*)$/.exec(word) ?? [];
      return [projectKey(name), { name, version }];
    }),
  );
}

export default implementStates(pipStateSpecs, {
  installed: phases({
    inspect: (_context, args) => packagesIfPip(withPipBin(args)),
    plan(args, installed) {
      const lists = [...(args.requirements ?? []), ...(args.editable ?? [])];
      const wanted = (args.pkgs ?? (lists.length > 0 ? [] : [args.name])).map(parseRequirement);
      if (!installed) return withoutPip(withPipBin(args));
      const always = args.upgrade || args.force_reinstall || args.ignore_installed;
      const targets = wanted.filter((one) => always || !isMet(one, versionIn(installed, one)));
      const names = [...lists, ...targets.map(({ text }) => text)].map(redactUrl);
      if (names.length === 0) return settled('The packages are already installed');
      return pending(targets, `pip would be asked to install ${names.join(', ')}`);
    },
    async apply(context, args, targets: Requirement[]) {
      const options = { ...withPipBin(args), pkgs: targets.map(({ text }) => text) };
      const fresh = justInstalled(await mustChangePackages(context, 'install', options, context.saltenv));
      if (fresh.size === 0) return { result: true, comment: 'The packages are already installed' };
      const changes: Dict = new Map();
      if (args.requirements?.length) changes.set('requirements', true);
      if (args.editable?.length) changes.set('editable', true);
      for (const target of targets) {
        const version = target.name === undefined ? '???' : versionIn(fresh, target);
        if (version) changes.set(`${target.name ?? redactUrl(target.text)}==${version}`, 'Installed');
      }
      const all = Array.from(fresh.values(), ({ name, version }) => `${name}==${version}`);
      if (changes.size === 0) for (const one of all) changes.set(one, 'Installed');
      return { result: true, comment: `Installed ${all.join(', ')}`, changes };
    },
  }),
  removed: phases({
    inspect: (_context, args) => packagesIfPip(args),
    plan(args, installed) {
      if (!installed) return withoutPip(args);
      return installed.has(projectKey(args.name))
        ? pending(args.name, `${args.name} would be removed`)
        : settled(`${args.name} is not installed`);
    },
    async apply(context, args, name: string) {
      const output = await mustChangePackages(context, 'uninstall', { ...args, pkgs: [name] }, context.saltenv);
      // pip leaves a package outside its environment alone, and still exits with 0.
      if (!output.includes('Successfully uninstalled')) return { result: false, comment: output.trim() };
      return { result: true, comment: `${name} was removed`, changes: new Map([[name, 'Removed']]) };
    },
  }),
  uptodate: phases({
    inspect: (_context, args) => packagesIfPip(args, '--outdated'),
    plan(args, outdated) {
      if (!outdated) return withoutPip(args);
      if (outdated.size === 0) return settled('Every package is up to date');
      return pending(outdated, `These would be upgraded: ${[...outdated.keys()].join(', ')}`);
    },
    async apply(context, args, outdated: Packages) {
      return {
        result: true,
        comment: 'Packages were upgraded',
        changes: await upgradePackages(context, args, outdated),
      };
    },
  }),
});
