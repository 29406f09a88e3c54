import { readdirSync } from 'node:fs';
import { SaltError, str, type Value } from '@salt-ts/core/internal';
import { childOf, isDirectory, isFile, refuseRoot, statOf } from '../file/paths.js';
import { removePath } from '../file/tree.js';
import { type Git, operand, parseRefs } from './git.js';

export type Occupant = 'nothing' | 'checkout' | 'bare' | 'other';

/** Judged from the files alone, so that a repository which git refuses to open is never taken for junk. */
export function occupantOf(path: string): Occupant {
  if (!statOf(path, false)) return 'nothing';
  if (!isDirectory(path)) throw new SaltError('not-a-directory', `${path} exists and is not a directory`);
  if (statOf(childOf(path, '.git'), false)) return 'checkout';
  if (isFile(childOf(path, 'HEAD')) && isDirectory(childOf(path, 'objects'))) return 'bare';
  return readdirSync(path).length === 0 ? 'nothing' : 'other';
}

export function emptyDirectory(path: string): void {
  refuseRoot(childOf(path, '.'));
  for (const name of readdirSync(path)) removePath(childOf(path, name));
}

export function commitOf(git: Git, rev: string): Promise<string | undefined> {
  return git.ask('rev-parse', '--verify', '--quiet', `${operand(rev)}^{commit}`);
}

/** Undefined when HEAD is detached. */
export async function branchOf(git: Git): Promise<string | undefined> {
  return (await git.ask('symbolic-ref', '--quiet', 'HEAD'))?.replace(/^refs\/heads\//, '');
}

export async function hasLocalChanges(git: Git): Promise<boolean> {
  return (await git.run('status', '--porcelain', '--untracked-files=no', '--ignore-submodules')) !== '';
}

export async function isAncestor(git: Git, older: string, newer: string): Promise<boolean> {
  return (await git.ask('merge-base', '--is-ancestor', older, newer)) !== undefined;
}

function remoteUrl(git: Git, remote: string): Promise<string | undefined> {
  return git.ask('config', '--get', `remote.${remote}.url`);
}

export async function setRemote(git: Git, remote: string, url: string): Promise<void> {
  const present = await remoteUrl(git, remote);
  if (present !== url) await git.run('remote', present === undefined ? 'add' : 'set-url', '--', remote, url);
}

export async function updateSubmodules(git: Git): Promise<void> {
  await git.connect('submodule', 'update', '--init', '--recursive');
}

/** What a revision means at a remote. */
export interface RemoteRevision {
  /** Undefined in a repository with no commits. For a commit given by id, it may be abbreviated. */
  readonly commit: string | undefined;
  readonly kind: 'head' | 'branch' | 'tag' | 'commit';
  /** The branch that it names, or that HEAD points to. */
  readonly branch: string | undefined;
  readonly tags: readonly string[];
}

export async function askRemote(git: Git, url: string, rev: string): Promise<RemoteRevision> {
  const { stdout } = await git.connect('ls-remote', '--symref', '--', url, 'HEAD', 'refs/heads/*', 'refs/tags/*');
  const refs = parseRefs(stdout);
  const tags = [...refs.keys()].flatMap((ref) => /^refs\/tags\/([^^]+)$/.exec(ref)?.[1] ?? []);
  const tagged = refs.get(`refs/tags/${rev}^{}`) ?? refs.get(`refs/tags/${rev}`);
  if (rev === 'HEAD')
    return {
      kind: 'head',
      commit: refs.get('HEAD'),
      branch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(stdout)?.[1],
      tags,
    };
  if (refs.has(`refs/heads/${rev}`))
    return { kind: 'branch', commit: refs.get(`refs/heads/${rev}`), branch: rev, tags };
  if (tagged !== undefined) return { kind: 'tag', commit: tagged, branch: undefined, tags };
  if (/^[0-9a-f]{4,64}$/i.test(rev)) return { kind: 'commit', commit: rev.toLowerCase(), branch: undefined, tags };
  throw new SaltError('unknown-revision', `the remote has no branch or tag "${rev}"`);
}

export async function mustHaveCommit(git: Git, rev: string): Promise<string> {
  const commit = await commitOf(git, rev);
  if (commit === undefined) throw new SaltError('unknown-revision', `the repository has no commit ${rev}`);
  return commit;
}

export interface InitOptions {
  readonly bare: boolean;
  readonly template: string | null;
  readonly separate_git_dir: string | null;
  readonly shared: Value | undefined;
}

export function initOptions({ bare, template, separate_git_dir, shared }: InitOptions): string[] {
  // YAML drops the zero that marks a mode as octal.
  const sharing = typeof shared === 'number' ? `0${shared}` : str(shared ?? null).toLowerCase();
  return [
    ...(bare ? ['--bare'] : []),
    ...(template === null ? [] : [`--template=${template}`]),
    ...(separate_git_dir === null ? [] : [`--separate-git-dir=${separate_git_dir}`]),
    ...(shared === undefined ? [] : [`--shared=${sharing}`]),
  ];
}
