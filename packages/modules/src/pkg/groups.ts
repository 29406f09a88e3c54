import { SaltError } from '@salt-ts/core/internal';
import { operand, splitCommas } from '../host/operands.js';
import type { Options, PackageGroup } from './manager.js';
import type { Packages } from './packages.js';

export async function readGroup(packages: Packages, name: string, options: Options): Promise<PackageGroup> {
  if (!packages.manager.group) packages.lacks('groups of packages');
  const group = await packages.manager.group(operand('package group', name), options);
  if (!group) throw new SaltError('unknown-group', `no repository has a package group "${name}"`);
  return group;
}

/** The packages that a group still needs. */
export async function missingFromGroup(
  packages: Packages,
  args: Options & { readonly name: string; readonly skip: string[]; readonly include: string[] },
): Promise<string[]> {
  const group = await readGroup(packages, args.name, args);
  const skip = splitCommas(args.skip);
  const needed = skip.filter((name) => group.mandatory.includes(name));
  if (needed.length > 0)
    throw new SaltError('invalid-argument', `mandatory packages cannot be skipped: ${needed.join(', ')}`);
  const include = splitCommas(args.include).map((name) => operand('package', name));
  const wanted = new Set([...group.mandatory, ...group.default.filter((name) => !skip.includes(name)), ...include]);
  const { installed } = await packages.inventory();
  return [...wanted].filter((name) => !installed.has(name));
}
