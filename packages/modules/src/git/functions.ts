import { resolve } from 'node:path';
import { type Context, gitFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { type Dict, dict, SaltError } from '@salt-ts/core/internal';
import { commaSeparated, shellWords } from '../file/commands.js';
import { absolutePath, isDirectory } from '../file/paths.js';
import { redactUrl } from '../host/http-client.js';
import { flagsIf } from '../host/operands.js';
import { GitConfig, wantedValues } from './config.js';
import { Git, type GitOptions, operand, parseRefs } from './git.js';
import { parseFetch, parseStatus } from './reports.js';
import { initOptions, setRemote } from './repository.js';

interface Call extends GitOptions {
  readonly cwd?: string | null;
  readonly opts?: readonly string[];
  readonly git_opts?: readonly string[];
}

/** Options come as a list of words, or as one text to split. */
const wordsOf = (options: readonly string[] = []): string[] =>
  options.length === 1 ? shellWords(options[0] ?? '') : [...options];
const names = (...given: (string | null)[]): string[] => given.filter((name) => name !== null).map(operand);
function open(context: Context, call: Call): Git {
  return new Git(context, call.cwd ? absolutePath(call.cwd) : undefined, call, wordsOf(call.git_opts));
}

/** Runs a subcommand with the caller's options before `rest`, and gives what it prints. */
async function run(context: Context, call: Call, subcommand: string, ...rest: string[]): Promise<string> {
  return (await open(context, call).connect(subcommand, ...wordsOf(call.opts), ...rest)).stdout.trimEnd();
}

async function remotes(context: Context, call: Call & { redact_auth: boolean }): Promise<Map<string, Dict>> {
  const found = new Map<string, Dict>();
  for (const [, name = '', url = '', use = ''] of (await run(context, call, 'remote', '--verbose')).matchAll(
    /^(\S+)\t(.*) \((fetch|push)\)/gm,
  )) {
    found.set(
      name,
      (found.get(name) ?? dict()).set(use, call.redact_auth && url.startsWith('http') ? redactUrl(url) : url),
    );
  }
  return found;
}

async function remoteNamed(context: Context, call: Call & { remote: string; redact_auth: boolean }): Promise<Dict> {
  const found = (await remotes(context, call)).get(call.remote);
  if (!found) throw new SaltError('not-found', `${call.cwd} has no remote "${call.remote}"`);
  return found;
}

const refsUnder = (context: Context, call: Call, folder: string): Promise<string[]> =>
  open(context, call).lines('for-each-ref', '--format=%(refname:strip=2)', `refs/${folder}/`);

export default implementFunctions(gitFunctionSpecs, {
  add: (context, args) => run(context, args, 'add', '--verbose', '--', args.filename),
  branch: (context, args) => run(context, args, 'branch', ...names(args.name)).then(() => true),
  async checkout(context, args) {
    // git tells of a checkout on standard error.
    const { stdout, stderr } = await open(context, args).connect(
      'checkout',
      ...flagsIf(args.force, '--force'),
      ...wordsOf(args.opts),
      ...names(args.rev),
    );
    return (stderr + stdout).trimEnd();
  },
  clone: (context, args) =>
    run(
      context,
      { ...args, cwd: null },
      'clone',
      '--',
      args.url,
      resolve(absolutePath(args.cwd), args.name ?? ''),
    ).then(() => true),
  commit: (context, args) =>
    run(context, args, 'commit', `--message=${args.message}`, '--', ...(args.filename === null ? [] : [args.filename])),
  async config_get(context, args) {
    const values = await new GitConfig(context, args.cwd, args).values(args.key);
    return args.all ? values : values?.at(-1);
  },
  config_get_regexp: (context, args) => new GitConfig(context, args.cwd, args).matching(args.key, args.value_regex),
  async config_set(context, args) {
    const config = new GitConfig(context, args.cwd, args);
    await config.set(args.key, wantedValues(args), args.add);
    return config.values(args.key);
  },
  config_unset: (context, args) =>
    new GitConfig(context, args.cwd, args).unset(args.key, args.value_regex, args.all).then(() => true),
  current_branch: (context, args) => run(context, args, 'rev-parse', '--abbrev-ref', 'HEAD'),
  describe: (context, args) => run(context, args, 'describe', '--always', operand(args.rev)),
  async diff(context, args) {
    const { item1, item2, no_index, cached } = args;
    const words = [
      'diff',
      ...wordsOf(args.opts),
      ...flagsIf(no_index, '--no-index'),
      ...flagsIf(cached, '--cached'),
      ...names(item1, item2),
    ];
    // Outside an index, exit code 1 only means that there are differences.
    const compared = no_index ? await open(context, args).attempt(words) : undefined;
    return compared?.code === 1 && compared.stderr === ''
      ? compared.stdout.trimEnd()
      : open(context, args).run(...words, ...(no_index ? [] : ['--', ...commaSeparated(args.paths)]));
  },
  discard_local_changes: (context, args) => run(context, args, 'checkout', '--', args.path),
  async fetch(context, args) {
    const words = [
      ...flagsIf(args.force, '--force'),
      ...wordsOf(args.opts),
      ...names(args.remote, ...commaSeparated(args.refspecs)),
    ];
    return parseFetch((await open(context, args).connect('fetch', ...words)).stderr);
  },
  init: (context, args) =>
    run(context, { ...args, cwd: null }, 'init', ...initOptions(args), '--', absolutePath(args.cwd)),
  async is_worktree(context, args) {
    if (!isDirectory(absolutePath(args.cwd))) return false;
    const { code, stdout } = await open(context, args).attempt(['rev-parse', '--git-dir', '--git-common-dir']);
    return (
      code === 0 &&
      new Set(
        stdout
          .trim()
          .split('\n')
          .map((path) => resolve(args.cwd, path)),
      ).size > 1
    );
  },
  list_branches: (context, args) => refsUnder(context, args, args.remote ? 'remotes' : 'heads'),
  list_tags: (context, args) => refsUnder(context, args, 'tags'),
  ls_remote: async (context, args) =>
    parseRefs(await run(context, { ...args, url: args.remote }, 'ls-remote', '--', args.remote, ...names(args.ref))),
  merge: (context, args) => run(context, args, 'merge', ...names(args.rev)),
  pull: (context, args) => run(context, args, 'pull'),
  push: (context, args) => run(context, args, 'push', ...names(args.remote, args.ref)),
  rebase: (context, args) => run(context, args, 'rebase', operand(args.rev)),
  remote_get: remoteNamed,
  remote_refs: async (context, args) =>
    parseRefs(
      await run(
        context,
        args,
        'ls-remote',
        ...flagsIf(args.heads, '--heads'),
        ...flagsIf(args.tags, '--tags'),
        '--',
        args.url,
        ...names(args.filter),
      ),
    ),
  async remote_set(context, args) {
    await setRemote(open(context, args), args.remote, args.url);
    if (args.push_url !== null)
      await run(context, args, 'remote', 'set-url', '--push', '--', args.remote, args.push_url);
    return remoteNamed(context, { ...args, redact_auth: true });
  },
  remotes,
  reset: (context, args) => run(context, args, 'reset'),
  rev_parse: (context, args) => run(context, args, 'rev-parse', ...names(args.rev)),
  revision: (context, args) => run(context, args, 'rev-parse', ...flagsIf(args.short, '--short'), operand(args.rev)),
  rm: (context, args) => run(context, args, 'rm', '--', args.filename),
  stash: (context, args) => open(context, args).run('stash', operand(args.action), ...wordsOf(args.opts)),
  status: async (context, args) => parseStatus(await run(context, args, 'status', '--porcelain', '-z')),
  submodule: (context, args) =>
    run(context, { ...args, opts: [] }, 'submodule', operand(args.command), ...wordsOf(args.opts)),
  symbolic_ref: (context, args) => run(context, args, 'symbolic-ref', ...names(args.ref, args.value)),
  tag: (context, args) =>
    run(
      context,
      args,
      'tag',
      ...(args.message === null ? [] : [`--message=${args.message}`]),
      ...names(args.name, args.ref),
    ),
  async version(context, { versioninfo }) {
    const version = (await run(context, {}, '--version')).split(' ')[2] ?? '';
    return versioninfo ? version.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part)) : version;
  },
});
