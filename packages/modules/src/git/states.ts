import {
  type Args,
  gitStateSpecs as specs,
  implementStates,
  pending,
  phases,
  refused,
  settled,
} from '@salt-ts/catalog/internal';
import { dict, equals } from '@salt-ts/core/internal';

import { clone, cloneChanges, isCloned, planClone, siteOf } from './clone.js';
import { GitConfig, wantedValues } from './config.js';
import { operand } from './git.js';
import { latest } from './latest.js';
import * as repo from './repository.js';

type GitArgs<K extends keyof typeof specs> = Args<(typeof specs)[K]['params']>;

const detached = phases({
  async inspect(context, args: GitArgs<'detached'>) {
    const site = siteOf(context, args);
    const head = isCloned(site) ? await repo.commitOf(site.git, 'HEAD') : undefined;
    const isPinned = /^[0-9a-f]{7,}$/.test(args.rev) && head?.startsWith(args.rev);
    const asksRemote = !isCloned(site) || (args.fetch_remote && !isPinned);
    const { commit = args.rev } = asksRemote
      ? await repo.askRemote(site.git.at(undefined), args.name, operand(args.rev))
      : {};
    const known = isCloned(site) ? await repo.commitOf(site.git, commit) : undefined;
    return { ...site, head, commit: known ?? commit, isKnown: known !== undefined };
  },
  plan({ rev, force_clone }, facts) {
    if (!isCloned(facts)) return planClone(facts, force_clone, {});
    return facts.head === facts.commit
      ? settled(`${facts.target} is at ${rev}`)
      : pending(facts, `${facts.target} would move to ${rev}`);
  },
  async apply(_context, args, facts) {
    const { git, target, head } = facts;
    if (!isCloned(facts)) await clone(facts, [`--origin=${args.remote}`]);
    else if (!facts.isKnown && args.fetch_remote) {
      await repo.setRemote(git, args.remote, args.name);
      await git.connect('fetch', '--force', '--tags', '--', args.remote);
    }
    const commit = await repo.mustHaveCommit(git, facts.commit);
    await git.run('checkout', '--detach', ...(args.force_checkout || args.hard_reset ? ['--force'] : []), commit);
    if (args.submodules) await repo.updateSubmodules(git);
    const changes = { 'forced clone': cloneChanges(facts)['forced clone'], HEAD: { old: head ?? null, new: commit } };
    return { result: true, comment: `${target} is now at ${args.rev}`, changes };
  },
});

const cloned = phases({
  async inspect(context, args: GitArgs<'cloned'>) {
    const site = siteOf(context, args);
    return {
      ...site,
      branch: { old: isCloned(site) ? ((await repo.branchOf(site.git)) ?? 'HEAD') : null, new: args.branch },
    };
  },
  plan(_args, facts) {
    const { target, branch } = facts;
    if (facts.occupant === 'other') return refused(`${target} holds files and is not a repository`);
    if (!isCloned(facts)) return planClone(facts, false);
    return branch.new === null || branch.new === branch.old
      ? settled(`${target} is already cloned`)
      : pending(facts, `${target} would switch to ${branch.new}`, { branch });
  },
  async apply(_context, { branch }, facts) {
    if (isCloned(facts)) await facts.git.run('checkout', operand(branch ?? ''), '--');
    else await clone(facts, branch === null ? [] : [`--branch=${branch}`]);
    return {
      result: true,
      comment: `${facts.target} is ready`,
      changes: isCloned(facts) ? { branch: facts.branch } : cloneChanges(facts),
    };
  },
});

const present = phases({
  inspect: (context, args: GitArgs<'present'>) => siteOf(context, { ...args, target: args.name }),
  plan({ force, bare }, site) {
    const { target, occupant } = site;
    if (occupant === (bare ? 'bare' : 'checkout')) return settled(`${target} is already a repository`);
    if (isCloned(site)) return refused(`${target} is a repository, but ${bare ? 'not ' : ''}a bare one`);
    if (occupant === 'other' && !force)
      return refused(`${target} holds files and is not a repository; force would remove them`);
    const changes = { new: target, 'forced init': occupant === 'other' || undefined };
    return pending({ ...site, changes }, `${target} would become a repository`, changes);
  },
  async apply(_context, args, { git, target, occupant, changes }) {
    if (occupant === 'other') repo.emptyDirectory(target);
    await git.at(undefined).run('init', ...repo.initOptions(args), '--', target);
    return { result: true, comment: `${target} is now a repository`, changes };
  },
});

const config_set = phases({
  async inspect(context, args: GitArgs<'config_set'>) {
    return { old: (await new GitConfig(context, args.repo, args).values(args.name)) ?? null, new: wantedValues(args) };
  },
  plan: ({ name }, change) =>
    equals(change.old, change.new)
      ? settled(`${name} is already set`)
      : pending(change, `${name} would be set`, change),
  async apply(context, args, change) {
    await new GitConfig(context, args.repo, args).set(args.name, change.new);
    return { result: true, comment: `${args.name} was set`, changes: new Map([[args.name, dict(change)]]) };
  },
});

const config_unset = phases({
  inspect: (context, args: GitArgs<'config_unset'>) =>
    new GitConfig(context, args.repo, args).matching(`^(${args.name})$`, args.value_regex),
  plan({ name, all }, found) {
    const several = [...found].filter(([, values]) => values.length > 1).map(([key]) => key);
    if (several.length > 0 && !all)
      return refused(`${several.join(', ')} has several values; set all: True to unset them`);
    return found.size === 0 ? settled(`${name} is already unset`) : pending(found, `${name} would be unset`, found);
  },
  async apply(context, args, found: Map<string, string[]>) {
    for (const key of found.keys()) await new GitConfig(context, args.repo, args).unset(key, args.value_regex, true);
    return { result: true, comment: `${args.name} was unset`, changes: found };
  },
});

export default implementStates(specs, { latest, detached, cloned, present, config_set, config_unset });
