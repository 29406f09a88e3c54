import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as g from './git-params.js';
import * as f from './params.js';

const name = p.string('The URL of the repository.');
const target = p.string('The absolute path of the clone.');
const remote = p.string("The remote's name in the clone.").default('origin');
const forceClone = p.bool('Empty a target that is not a repository.').default(false);
const forceCheckout = p.bool('Discard local changes that are in the way of a checkout.').default(false);
const submodules = p.bool('Update submodules too, recursively.').default(false);
const repo = f.text('The path of the repository.');
const common = { ...g.asUser, output_encoding: g.outputEncoding };

export default defineSpecs('git', {
  latest: {
    doc: 'Keep a clone at the latest commit of a branch, or at a tag or commit.',
    params: {
      name,
      target,
      rev: p.string('The remote branch, tag or commit.').default('HEAD'),
      branch: f.text('The local branch to have checked out. By default it stays as it is.'),
      update_head: p.bool('Move the checkout. False only fetches.').default(true),
      force_checkout: forceCheckout,
      force_clone: forceClone,
      force_fetch: p.bool('Fetch branches whose history was rewritten.').default(false),
      force_reset: p
        .any('Discard local changes and commits. `remote-changes` does so only when there is an update.')
        .default(false),
      submodules,
      bare: p.bool('Keep a bare clone.').default(false),
      mirror: p.bool('Keep a mirror.').default(false),
      remote,
      fetch_tags: p.bool('Fetch all tags.').default(true),
      sync_tags: p.bool('Delete tags that the remote lacks.').default(true),
      depth: f.text('Clone only this many commits.'),
      ...g.login,
      refspec_branch: p.string('A glob for the branches to fetch.').default('*'),
      refspec_tag: p.string('A glob for the tags to fetch.').default('*'),
      ...common,
    },
  },
  detached: {
    doc: 'Keep a clone at a commit, with no branch checked out.',
    params: {
      name,
      rev: p.string('The branch, tag or commit.'),
      target,
      remote,
      force_clone: forceClone,
      force_checkout: forceCheckout,
      fetch_remote: p.bool('Ask the remote. False uses what the clone has.').default(true),
      hard_reset: p.bool('Discard local changes when moving.').default(false),
      submodules,
      ...g.login,
      ...common,
    },
  },
  cloned: {
    doc: 'Clone a repository once, and never update it.',
    params: { name, target, branch: f.text('The branch to have checked out.'), ...g.login, ...common },
  },
  present: {
    doc: 'Keep an initialised repository at a path.',
    params: {
      name: p.string('The absolute path.'),
      force: forceClone,
      bare: p.bool('Make it bare.').default(true),
      ...g.gitInit,
      ...common,
    },
  },
  config_set: {
    doc: 'Keep a git setting at a value.',
    params: {
      name: p.string('The key.'),
      value: p.string('The value.').optional(),
      multivar: g.multivar,
      repo,
      global: g.isGlobal,
      ...common,
    },
  },
  config_unset: {
    doc: 'Keep git settings unset.',
    params: {
      name: p.string('A regex for the whole key.'),
      value_regex: g.valueRegex,
      repo,
      global: g.isGlobal,
      all: p.bool('Unset keys that have several values too.').default(false),
      ...common,
    },
  },
});
