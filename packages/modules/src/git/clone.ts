import { type Plan, pending, refused, type StateContext } from '@salt-ts/catalog/internal';
import type { Data } from '@salt-ts/core/internal';
import { absolutePath } from '../file/paths.js';
import { redactUrl } from '../host/http-client.js';
import { Git, type GitOptions } from './git.js';
import { emptyDirectory, type Occupant, occupantOf } from './repository.js';

/** Where a repository is to be, and what is there now. */
export interface Site {
  readonly git: Git;
  readonly url: string;
  readonly target: string;
  readonly occupant: Occupant;
}

export function siteOf(context: StateContext, args: GitOptions & { name: string; target: string }): Site {
  const target = absolutePath(args.target);
  return {
    git: new Git(context, target, { ...args, saltenv: context.saltenv, url: args.name }),
    url: args.name,
    target,
    occupant: occupantOf(target),
  };
}

export function isCloned({ occupant }: Site): boolean {
  return occupant === 'checkout' || occupant === 'bare';
}

export function cloneChanges({ url, target, occupant }: Site): { 'forced clone': true | undefined; new: string } {
  return { 'forced clone': occupant === 'other' || undefined, new: `${redactUrl(url)} => ${target}` };
}

export function planClone<S extends Site>(site: S, force: boolean, preview: Data = cloneChanges(site)): Plan<S> {
  if (site.occupant === 'other' && !force)
    return refused(`${site.target} holds files and is not a repository; force_clone would remove them`);
  return pending(site, `${redactUrl(site.url)} would be cloned into ${site.target}`, preview);
}

export async function clone({ git, url, target, occupant }: Site, options: readonly string[]): Promise<void> {
  if (occupant === 'other') emptyDirectory(target);
  await git.at(undefined).connect('clone', ...options, '--', url, target);
}
