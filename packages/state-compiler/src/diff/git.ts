import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { isInside } from '@salt-ts/fileserver/internal';

/** Each of these would run a program, or write in the repository, when an index is written. */
const QUIET = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
];
/** A git hook has these set for its own repository, which they would impose on a submodule. */
const INHERITED = new Set(['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_PREFIX']);
const TOOL_FOLDERS = /(?:^|\/)(?:\.[^/]+|node_modules|venv|__pycache__)\/$/;

function tryGit(folder: string, args: readonly string[], index?: string): { output?: string; complaint: string } {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.has(name)));
  const ran = spawnSync('git', ['-C', folder, ...QUIET.flatMap((setting) => ['-c', setting]), ...args], {
    env: { ...env, GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0', ...(index && { GIT_INDEX_FILE: index }) },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (errorCode(ran.error) === 'ENOENT') throw new SaltError('git-failed', 'git is needed, and is not on the PATH');
  return { ...(ran.status === 0 && { output: ran.stdout }), complaint: ran.error?.message ?? ran.stderr.trim() };
}

function git(folder: string, args: readonly string[], index?: string): string {
  const { output, complaint } = tryGit(folder, args, index);
  if (output === undefined) throw new SaltError('git-failed', `git ${args[0]} failed in ${folder}: ${complaint}`);
  return output;
}

/** The top of the work tree that holds a folder. */
export function repositoryOf(folder: string): string {
  const { output, complaint } = tryGit(folder, ['rev-parse', '--show-toplevel']);
  if (output === undefined) throw new SaltError('usage', `${folder} is not in a git work tree`, { help: complaint });
  return realpathSync(output.replace(/\n$/, ''));
}

export function resolveRevision(repository: string, revision: string): string {
  const verify = (name: string | undefined): string | undefined =>
    name && tryGit(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', name]).output?.trim();
  const object = verify(revision);
  const commit = object && verify(`${object}^{commit}`);
  if (commit) return commit;
  const shallow = tryGit(repository, ['rev-parse', '--is-shallow-repository']).output?.trim() === 'true';
  const help = shallow ? 'this clone is shallow, so fetch more history' : 'name a branch, a tag or a commit';
  throw new SaltError('usage', `there is no revision "${revision}" in ${repository}`, { help });
}

export function mergeBase(repository: string, left: string, right: string): string {
  const commits = [left, right].map((revision) => resolveRevision(repository, revision));
  const { output } = tryGit(repository, ['merge-base', ...commits]);
  if (output === undefined) throw new SaltError('usage', `"${left}" and "${right}" have no commit in common`);
  return output.trim();
}

/** Writes the files of a commit and its submodules into a new folder, through an index of its own. */
export function exportCommit(repository: string, commit: string, target: string): void {
  // The marker lets a link lead anywhere in the export, as it may in a checkout.
  const marker = path.join(target, '.git');
  const index = path.join(marker, 'index');
  mkdirSync(marker, { recursive: true });
  git(repository, ['read-tree', commit], index);
  git(repository, ['checkout-index', '--all', `--prefix=${target}/`], index);
  for (const entry of git(repository, ['ls-files', '--stage', '-z'], index).split('\0')) {
    const [, pinned, name] = /^160000 (\w+) 0\t(.+)/s.exec(entry) ?? [];
    if (pinned === undefined || name === undefined || !existsSync(path.join(repository, name, '.git'))) continue;
    exportCommit(path.join(repository, name), pinned, path.join(target, name));
    rmSync(path.join(target, name, '.git'), { recursive: true });
  }
}

/** Files that git ignores, such as secret pillar or vendored formulas, are part of no change. Each revision gets them. */
export function copyIgnored(repository: string, roots: readonly string[], target: string): void {
  const listed = git(repository, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
  const top = realpathSync(target);
  for (const name of listed.split('\0').filter(Boolean)) {
    const ignored = path.resolve(repository, name);
    const wanted = roots.filter((root) => isInside(ignored, root));
    if (!TOOL_FOLDERS.test(name) && roots.some((root) => isInside(root, ignored))) wanted.push(ignored);
    for (const from of wanted) {
      const to = path.join(top, path.relative(repository, from));
      if (!existsSync(to) && staysUnder(top, to)) cpSync(from, to, { recursive: true, verbatimSymlinks: true });
    }
  }
}

/** A commit may hold a link where the work tree has a folder, and nothing may be written through it. */
function staysUnder(top: string, file: string): boolean {
  let at = top;
  for (const part of path.relative(top, file).split(path.sep)) {
    at = path.join(at, part);
    if (lstatSync(at, { throwIfNoEntry: false })?.isDirectory() === false) return false;
  }
  return true;
}
