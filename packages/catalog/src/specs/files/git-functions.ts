import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as g from './git-params.js';
import * as f from './params.js';

const cwd = p.string('The absolute path of the repository.');
const anyCwd = f.text('The absolute path of the repository.');
const key = p.string('The key.');
const rev = f.text('A revision.');
const head = p.string('A revision.').default('HEAD');
const remote = p.string("The remote's name.").default('origin');
const filename = p.string('A path in the working tree.');
const force = p.bool('Pass `--force`.').default(false);
const redactAuth = p.bool('Mask credentials in URLs.').default(true);
const options = {
  opts: p.strings('Options for the subcommand, as text or a list.').default([]),
  git_opts: p.strings('Options for git itself.').default([]),
};
const ending = {
  ignore_retcode: p.bool('Has no effect: a failure is reported once, as an error.').default(false),
  output_encoding: g.outputEncoding,
};
const saltenv = p.string('The environment of a salt:// identity.').default('base');
const plain = { ...g.asUser, ...ending };
const local = { ...options, ...plain };
const networked = { ...options, ...g.asUser, identity: g.identity, ...ending, saltenv };
const withLogin = { ...g.asUser, ...g.login, ...ending, saltenv };
const config = { cwd: anyCwd, ...plain, global: g.isGlobal };
const all = p.bool('Every value of a key that has several.').default(false);

export default defineSpecs('git', {
  add: { doc: 'Stage a path.', params: { cwd, filename, ...local } },
  branch: { doc: 'Run `git branch`.', params: { cwd, name: f.text('The branch.'), ...local } },
  checkout: { doc: 'Check out a revision.', params: { cwd, rev, force, ...local } },
  clone: {
    doc: 'Clone a repository.',
    unlikeSaltFrom: 'output_encoding',
    params: {
      cwd,
      url: p.string('Its URL.'),
      name: f.text('A directory under `cwd` to clone into.'),
      ...options,
      ...withLogin,
    },
  },
  commit: {
    doc: 'Commit what is staged.',
    params: {
      cwd,
      message: p.string('The message.'),
      ...options,
      ...g.asUser,
      filename: f.text('Commit only this path.'),
      ...ending,
    },
  },
  config_get: { doc: "Give a setting's value, or None.", params: { key, ...config, all } },
  config_get_regexp: {
    doc: 'Give the settings whose keys match a regex.',
    params: { key, value_regex: g.valueRegex, ...config },
  },
  config_set: {
    doc: 'Set a setting, and give its values.',
    params: {
      key,
      value: p.string('The value.').optional(),
      multivar: g.multivar,
      ...config,
      add: p.bool('Add the value to those that the key has.').default(false),
    },
  },
  config_unset: { doc: 'Unset a setting.', params: { key, value_regex: g.valueRegex, ...config, all } },
  current_branch: { doc: 'Name the branch that is checked out.', params: { cwd, ...plain } },
  describe: { doc: 'Name a revision after the nearest tag.', params: { cwd, rev: head, ...plain } },
  diff: {
    doc: 'Run `git diff`.',
    params: {
      cwd,
      item1: rev,
      item2: rev,
      ...options,
      ...g.asUser,
      no_index: p.bool('Compare two paths.').default(false),
      cached: p.bool('Compare what is staged.').default(false),
      paths: p.strings('Only these paths, as a list or separated by commas.').default([]),
      output_encoding: g.outputEncoding,
    },
  },
  discard_local_changes: { doc: 'Undo unstaged changes.', params: { cwd, path: filename.default('.'), ...plain } },
  fetch: {
    doc: 'Fetch, and tell which branches and tags are new or updated.',
    unlikeSaltFrom: 'output_encoding',
    params: {
      cwd,
      remote: f.text("The remote's name."),
      force,
      refspecs: p.strings('What to fetch.').default([]),
      ...networked,
    },
  },
  init: {
    doc: 'Create a repository.',
    params: { cwd, bare: p.bool('Make it bare.').default(false), ...g.gitInit, ...local },
  },
  is_worktree: {
    doc: 'Tell whether a path is a linked working tree.',
    params: { cwd, ...g.asUser, output_encoding: g.outputEncoding },
  },
  list_branches: {
    doc: 'List the branches.',
    params: { cwd, remote: p.bool("List the remotes' instead.").default(false), ...plain },
  },
  list_tags: { doc: 'List the tags.', params: { cwd, ...plain } },
  ls_remote: {
    doc: "Give a remote's refs with their commits.",
    params: {
      cwd: anyCwd,
      remote: p.string("A remote's name or a URL.").default('origin'),
      ref: f.text('Only refs that match.'),
      ...options,
      ...withLogin,
    },
  },
  merge: { doc: 'Merge a revision.', params: { cwd, rev, ...networked } },
  pull: { doc: 'Run `git pull`.', unlikeSaltFrom: 'output_encoding', params: { cwd, ...networked } },
  push: {
    doc: 'Run `git push`.',
    unlikeSaltFrom: 'output_encoding',
    params: { cwd, remote: f.text("The remote's name."), ref: f.text('What to push.'), ...networked },
  },
  rebase: {
    doc: 'Rebase onto a revision.',
    params: { cwd, rev: p.string('The revision.').default('master'), ...local },
  },
  remote_get: {
    doc: "Give a remote's fetch and push URLs.",
    params: { cwd, remote, ...g.asUser, redact_auth: redactAuth, ...ending },
  },
  remote_refs: {
    doc: 'Give the refs at a URL with their commits.',
    params: {
      url: p.string('The URL.'),
      heads: p.bool('Only branches.').default(false),
      tags: p.bool('Only tags.').default(false),
      ...withLogin,
      filter: f.text('Only refs that match.'),
    },
  },
  remote_set: {
    doc: 'Add a remote, or change its URL.',
    unlikeSaltFrom: 'ignore_retcode',
    params: { cwd, url: p.string('The URL.'), remote, ...plain, push_url: f.text('Another URL to push to.') },
  },
  remotes: {
    doc: 'Give every remote with its URLs.',
    params: { cwd, ...g.asUser, redact_auth: redactAuth, ...ending },
  },
  reset: { doc: 'Run `git reset`.', params: { cwd, ...networked } },
  rev_parse: { doc: 'Run `git rev-parse`.', params: { cwd, rev, ...local } },
  revision: {
    doc: "Give a revision's commit.",
    params: { cwd, rev: head, short: p.bool('Abbreviate it.').default(false), ...plain },
  },
  rm: { doc: 'Remove a path from the working tree and the index.', params: { cwd, filename, ...local } },
  stash: { doc: 'Run `git stash`.', params: { cwd, action: p.string('Its subcommand.').default('save'), ...local } },
  status: { doc: 'List the new, modified, deleted and untracked paths.', params: { cwd, ...plain } },
  submodule: {
    doc: 'Run `git submodule`.',
    unlikeSaltFrom: 'output_encoding',
    params: { cwd, command: p.string('Its subcommand.'), ...networked },
  },
  symbolic_ref: {
    doc: 'Read or set a symbolic ref.',
    params: { cwd, ref: p.string('The ref.'), value: f.text('What it is to point to.'), ...local },
  },
  tag: {
    doc: 'Tag a revision.',
    params: { cwd, name: p.string('The tag.'), ref: head, message: f.text('Annotate it with this.'), ...local },
  },
  version: { doc: "Give git's version.", params: { versioninfo: p.bool('As a list of its parts.').default(false) } },
});
