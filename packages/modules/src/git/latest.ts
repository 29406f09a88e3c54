import {
  type Args,
  type gitStateSpecs,
  type Outcome,
  pending,
  phases,
  type Plan,
  refused,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { type Data, matchGlob, SaltError, str } from '@salt-ts/core/internal';

import { clone, cloneChanges, isCloned, planClone, type Site, siteOf } from './clone.js';
import { type Git, operand } from './git.js';
import * as repo from './repository.js';

type LatestArgs = Args<typeof gitStateSpecs.latest.params>;

interface Local {
  readonly head: string | undefined;
  readonly branch: string | undefined;
  /** The commit that the update starts from: the tip of the wanted branch, if that exists. */
  readonly base: string | undefined;
  /** The wanted commit, if the clone has it already. */
  readonly wanted: string | undefined;
  /** Undefined until the wanted commit has been fetched. */
  readonly fastForwards: boolean | undefined;
  readonly isDirty: boolean;
  readonly tags: readonly string[];
}

interface Facts extends Site {
  readonly remote: repo.RemoteRevision;
  readonly local?: Local;
}

const isBare = ({ bare, mirror }: LatestArgs): boolean => bare || mirror;

function checkArguments(args: LatestArgs): void {
  for (const name of [args.rev, args.remote, args.branch ?? '']) operand(name);
  if (typeof args.force_reset !== 'boolean' && args.force_reset !== null && args.force_reset !== 'remote-changes') {
    throw new SaltError(
      'invalid-argument',
      `"force_reset" must be True, False or remote-changes, not ${str(args.force_reset)}`,
    );
  }
  if (isBare(args) && args.rev !== 'HEAD')
    throw new SaltError('conflicting-arguments', 'a bare clone or a mirror takes no rev');
}

async function inspect(context: StateContext, args: LatestArgs): Promise<Facts> {
  checkArguments(args);
  const site = siteOf(context, args);
  const { git, target } = site;
  const remote = await repo.askRemote(git.at(undefined), args.name, args.rev);
  if (args.depth !== null && remote.kind === 'commit')
    throw new SaltError('conflicting-arguments', 'with depth, rev must be a branch or a tag');
  if (!isCloned(site)) return { ...site, remote };
  if (isBare(args) !== (site.occupant === 'bare'))
    throw new SaltError('wrong-repository', `${target} is ${isBare(args) ? 'not ' : ''}a bare repository`);
  return { ...site, remote, local: await inspectLocal(git, remote, args) };
}

async function inspectLocal(git: Git, { commit }: repo.RemoteRevision, args: LatestArgs): Promise<Local> {
  const [head, branch, wanted, isDirty, tags] = await Promise.all([
    repo.commitOf(git, 'HEAD'),
    repo.branchOf(git),
    commit === undefined ? undefined : repo.commitOf(git, commit),
    !isBare(args) && repo.hasLocalChanges(git),
    git.lines('tag', '--list'),
  ]);
  const base =
    args.branch === null || args.branch === branch ? head : await repo.commitOf(git, `refs/heads/${args.branch}`);
  const fastForwards =
    base === undefined ||
    base === wanted ||
    (wanted === undefined ? undefined : await repo.isAncestor(git, base, wanted));
  return { head, branch, base, wanted, fastForwards, isDirty, tags };
}

/** What the checkout needs, as far as the clone can tell. */
function needsOf(
  args: LatestArgs,
  { commit }: repo.RemoteRevision,
  local: Local,
): { moves: boolean; switches: boolean; discards: boolean } {
  const isActive = args.update_head && commit !== undefined;
  return {
    moves:
      isActive &&
      (local.wanted === undefined || local.wanted !== local.head || local.wanted !== (local.base ?? local.wanted)),
    switches: isActive && !isBare(args) && args.branch !== null && args.branch !== local.branch,
    discards: isActive && local.isDirty && args.force_reset === true,
  };
}

function objection(args: LatestArgs, { target, remote }: Facts, local: Local): string | undefined {
  const { moves, switches } = needsOf(args, remote, local);
  if (isBare(args)) return undefined;
  if (moves && local.isDirty && !args.force_reset)
    return `${target} has uncommitted changes; force_reset would discard them`;
  if (switches && local.isDirty && !args.force_checkout)
    return `${target} has uncommitted changes; force_checkout would discard them`;
  if (moves && local.fastForwards === false && !args.force_reset) {
    return `${args.rev} does not follow from what ${target} has; set force_reset to move there anyway, or name a branch for it`;
  }
  return undefined;
}

function plan(args: LatestArgs, facts: Facts): Plan<Facts> {
  const { target, remote, local } = facts;
  if (!local) return planClone(facts, args.force_clone);
  const reason = objection(args, facts, local);
  if (reason !== undefined) return refused(reason);
  const { moves, switches, discards } = needsOf(args, remote, local);
  const revision = { old: local.head ?? null, new: local.wanted ?? remote.commit };
  if (moves || switches)
    return pending(facts, `${target} would be updated`, revision.old === revision.new ? {} : { revision });
  if (discards) return pending(facts, `${target} would lose its uncommitted changes`, { 'forced update': true });
  // The remote's URL, the tags and the upstream are still kept in step.
  return { steps: facts, dryRun: { result: true, comment: `${target} is up to date` } };
}

async function apply(_context: StateContext, args: LatestArgs, facts: Facts): Promise<Outcome> {
  const { git, target, remote, local: before } = facts;
  const changes: Record<string, Data | undefined> = before ? await fetch(args, facts, before) : cloneChanges(facts);
  if (!before) await clone(facts, cloneOptions(args, remote));
  if (!isBare(args) && remote.commit !== undefined && (args.update_head || !before)) {
    const wanted = before?.wanted ?? (await repo.mustHaveCommit(git, remote.commit));
    const local = before?.wanted === undefined ? await inspectLocal(git, remote, args) : before;
    const reason = before && objection(args, facts, local);
    if (reason !== undefined) return { result: false, comment: reason, changes };
    const { moves, switches, discards } = needsOf({ ...args, update_head: true }, remote, local);
    if (moves || switches || discards)
      await checkOut(git, args, wanted, { switches, resets: !local.fastForwards || local.isDirty });
    if (before && (discards || (moves && !local.fastForwards))) changes['forced update'] = true;
    await track(git, args, remote, args.branch ?? local.branch);
    if (args.submodules) await repo.updateSubmodules(git);
  }
  const revision = { old: before?.head ?? null, new: (await repo.commitOf(git, 'HEAD')) ?? null };
  if (revision.old !== revision.new) changes.revision = revision;
  return {
    result: true,
    comment: `${target} ${revision.old === revision.new ? 'is' : 'is now'} at ${revision.new?.slice(0, 7) ?? 'no commit'}`,
    changes,
  };
}

function cloneOptions(args: LatestArgs, { kind }: repo.RemoteRevision): string[] {
  return [
    ...(args.mirror ? ['--mirror'] : args.bare ? ['--bare'] : []),
    ...(args.remote === 'origin' ? [] : [`--origin=${args.remote}`]),
    ...(args.depth === null ? [] : [`--depth=${args.depth}`, ...(kind === 'head' ? [] : [`--branch=${args.rev}`])]),
  ];
}

async function fetch(
  args: LatestArgs,
  { git, remote }: Facts,
  local: Local,
): Promise<Record<string, Data | undefined>> {
  await repo.setRemote(git, args.remote, args.name);
  const isShallow = args.depth !== null;
  const takesTags = args.fetch_tags && !isShallow;
  const fresh = takesTags
    ? remote.tags.filter((tag) => matchGlob(args.refspec_tag, tag) && !local.tags.includes(tag))
    : [];
  const stale = args.sync_tags && args.fetch_tags ? local.tags.filter((tag) => !remote.tags.includes(tag)) : [];
  if (stale.length > 0) await git.run('tag', '--delete', '--', ...stale);
  if (isBare(args) || fresh.length > 0 || (await isBehind(git, args, remote, local))) {
    const branches = isShallow ? remote.branch : args.refspec_branch;
    const tags = takesTags ? args.refspec_tag : remote.kind === 'tag' ? args.rev : undefined;
    const refspecs = [
      ...(branches === undefined
        ? []
        : [`refs/heads/${branches}:refs/${isBare(args) ? 'heads' : `remotes/${args.remote}`}/${branches}`]),
      ...(tags === undefined ? [] : [`+refs/tags/${tags}:refs/tags/${tags}`]),
    ];
    await git
      .connect('fetch', ...(args.force_fetch ? ['--force'] : []), '--', args.remote, ...(args.mirror ? [] : refspecs))
      .catch(explainRejection);
  }
  return { deleted_tags: stale.length > 0 ? stale : undefined, new_tags: fresh.length > 0 ? fresh : undefined };
}

async function isBehind(
  git: Git,
  args: LatestArgs,
  { commit, branch }: repo.RemoteRevision,
  local: Local,
): Promise<boolean> {
  if (commit === undefined || (local.wanted !== undefined && local.wanted === local.head)) return false;
  // A rejected fetch leaves its commits behind, so having the commit does not show that the fetch was allowed.
  return (
    local.wanted === undefined ||
    (branch !== undefined && (await repo.commitOf(git, `refs/remotes/${args.remote}/${branch}`)) !== commit)
  );
}

function explainRejection(error: unknown): never {
  if (!(error instanceof SaltError) || !error.message.includes('non-fast-forward')) throw error;
  throw new SaltError('git-failed', error.message, {
    help: "the remote's history was rewritten; set force_fetch: True",
  });
}

async function checkOut(
  git: Git,
  args: LatestArgs,
  commit: string,
  { switches, resets }: { switches: boolean; resets: boolean },
): Promise<void> {
  if (switches) await git.run('checkout', ...(args.force_checkout ? ['--force'] : []), '-B', args.branch ?? '', commit);
  // Unlike a reset, a merge refuses to overwrite an untracked file.
  else await (resets ? git.run('reset', '--hard', commit) : git.run('merge', '--ff-only', commit));
}

/** Has the local branch follow the remote one, or nothing when a tag or a commit is wanted. */
async function track(
  git: Git,
  args: LatestArgs,
  remote: repo.RemoteRevision,
  branch: string | undefined,
): Promise<void> {
  if (branch === undefined || (remote.kind === 'head' && (args.branch === null || remote.branch === undefined))) return;
  for (const [key, value] of [
    ['remote', args.remote],
    ['merge', `refs/heads/${remote.branch}`],
  ] as const) {
    const setting = `branch.${branch}.${key}`;
    const [present, wanted] = [
      await git.ask('config', '--get', setting),
      remote.branch === undefined ? undefined : value,
    ];
    if (present !== wanted)
      await git.run(
        'config',
        ...(wanted === undefined ? ['--unset-all', setting] : ['--replace-all', setting, wanted]),
      );
  }
}

export const latest = phases({ inspect, plan, apply });
