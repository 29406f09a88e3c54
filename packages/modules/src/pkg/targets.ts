import { isDict, repr, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { operand, splitCommas } from '../host/operands.js';
import type { PackageManager } from './manager.js';

/** A package that a call names, with the version or the file that it asks for. */
export interface Target {
  readonly name: string;
  readonly version?: string | undefined;
  readonly source?: string | undefined;
}

interface Naming {
  readonly name?: string | undefined;
  readonly version?: string | undefined;
  readonly pkgs?: Value | undefined;
  readonly sources?: Value | undefined;
  readonly normalize?: boolean;
}

function isEmptyList(value: Value | undefined): boolean {
  return Array.isArray(value) && value.length === 0;
}

/** Reads a list of names and one-key dicts. A single name or a dict will do for the list. */
function readPairs(argument: string, value: Value): [string, string | undefined][] {
  const pairs = (Array.isArray(value) ? value : [value]).flatMap((item): [Value, Value][] =>
    isDict(item) ? [...item] : [[item, null]],
  );
  return pairs.map(([name, detail]) => {
    if (name === null || Array.isArray(name) || Array.isArray(detail) || isDict(detail)) {
      const shape = argument === 'pkgs' ? 'a name or "name: version"' : '"name: source"';
      throw new SaltError('invalid-argument', `each item of "${argument}" must be ${shape}, unlike ${repr(name)}`);
    }
    return [str(name), truthy(detail) ? str(detail) : undefined];
  });
}

function listTargets({ name, version, pkgs, sources }: Naming): Target[] {
  if (truthy(pkgs) && truthy(sources)) throw new SaltError('invalid-argument', 'give "pkgs" or "sources", not both');
  if (pkgs && truthy(pkgs)) return readPairs('pkgs', pkgs).map(([name, version]) => ({ name, version }));
  if (sources && truthy(sources)) {
    return readPairs('sources', sources).map(([name, source]) => {
      if (source === undefined) throw new SaltError('invalid-argument', `"sources" gives no source for ${name}`);
      return { name, source };
    });
  }
  // A template's list may come out empty, and the state's ID is then no package.
  if (isEmptyList(pkgs) || isEmptyList(sources)) return [];
  if (name === undefined) throw new SaltError('missing-argument', 'name a package, or give "pkgs"');
  return splitCommas([name]).map((one) => ({ name: one, version: version || undefined }));
}

/** The packages that `name`, `pkgs` or `sources` stand for, each once. */
export function readTargets(manager: Pick<PackageManager, 'normalizeName'>, naming: Naming): Target[] {
  const targets = listTargets(naming).map((target) => {
    const name = operand('package', target.name);
    return { ...target, name: naming.normalize === false ? name : manager.normalizeName(name) };
  });
  return [...new Map(targets.map((target) => [target.name, target])).values()];
}

export function namesOf(targets: readonly { readonly name: string }[]): string[] {
  return targets.map(({ name }) => name);
}
