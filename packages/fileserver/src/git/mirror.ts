import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { mustRun } from '@salt-ts/config/internal';
import { type Dict, type Logger, messageOf, SaltError, str } from '@salt-ts/core/internal';
import { absentOrThrow } from '../listing.js';
import { joinUnder, tidyPath } from '../paths.js';
import { hasUpdater, type Update } from '../update.js';
import { checkOut, type Git, pruneCheckouts } from './checkouts.js';
import type { Remote } from './remote.js';

/** The commits of a repository's branches and tags, as one fetch left them. */
export interface Refs {
  readonly branch: ReadonlyMap<string, string>;
  readonly tag: ReadonlyMap<string, string>;
}

const REFSPECS = ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*'];
/** Files are served as they were committed, whatever `.gitattributes` says. */
const VERBATIM = '* -text -eol -ident -filter -working-tree-encoding\n';
const GIT_TIMEOUT_SECONDS = 600;
const RETRY_MS = 5000;

/** By folder: the work of this process, so that many readers share one fetch or checkout. */
const fetches = new Map<string, { endedAt: number; readonly done: Promise<boolean> }>();
const checkouts = new Map<string, Promise<void>>();

/** The copy of a remote in the cache. Readers go by its file `refs`, which a fetch replaces in one step. */
export class Mirror implements Update {
  readonly remote: Remote;
  readonly seconds: number;
  readonly #folder: string;
  readonly #refspecs: string[];
  readonly #log: Logger;
  readonly #hasUpdater: boolean;

  constructor(remote: Remote, opts: Dict, log: Logger) {
    const refspecs = remote.settings.texts('refspecs');
    this.remote = remote;
    this.seconds = remote.settings.number('update_interval', 60);
    this.#refspecs = refspecs.length > 0 ? refspecs : REFSPECS;
    const name = createHash('sha256')
      .update([remote.url, ...this.#refspecs].join('\0'))
      .digest('hex');
    this.#folder = resolve(str(opts.get('cachedir') ?? '/var/cache/salt'), remote.kind, name);
    this.#log = log;
    this.#hasUpdater = hasUpdater(opts);
  }

  /** Fetches, after any fetch that is under way. Tells whether a branch or tag has changed. */
  run(): Promise<boolean> {
    const before = fetches.get(this.#folder)?.done.catch(() => {});
    const done = (async () => {
      await before;
      return this.#fetch();
    })().finally(() => (entry.endedAt = Date.now()));
    const entry = { endedAt: Infinity, done };
    fetches.set(this.#folder, entry);
    return done;
  }

  /** Throws if the remote has never been fetched: to serve nothing in its place could undo a machine. */
  async refs(): Promise<Refs> {
    const known = this.#readRefs();
    if (known !== undefined && this.#hasUpdater) return parseRefs(known);
    const last = fetches.get(this.#folder);
    const isRecent = last && Date.now() - last.endedAt < (known === undefined ? RETRY_MS : this.seconds * 1000);
    try {
      await (isRecent ? last.done : this.run());
    } catch (error) {
      if (this.#readRefs() === undefined) throw error;
      if (!isRecent) this.#log.warning(`${messageOf(error)}; its last good copy is used`);
    }
    if (this.#readRefs() === undefined) await this.run();
    return parseRefs(this.#readRefs() ?? '');
  }

  /** The commit that a full or shortened hash names. */
  async commitNamed(hash: string): Promise<string | undefined> {
    if (!/^[\da-f]{7,64}$/.test(hash)) return undefined;
    return this.#git(['rev-parse', '--verify', '--quiet', `${hash}^{commit}`]).then(
      (out) => out.trim(),
      () => undefined,
    );
  }

  /** The folder `root` of a commit, which is checked out on first use. */
  async folderOf(commit: string, root = ''): Promise<string> {
    const tree = join(this.#folder, 'commits', commit);
    const folder = joinUnder(tree, tidyPath(root));
    if (folder === undefined) throw this.remote.settings.refuse('has a root that is outside the repository');
    if (existsSync(tree)) return folder;
    const writing = checkouts.get(tree) ?? this.#checkOut(commit).finally(() => checkouts.delete(tree));
    checkouts.set(tree, writing);
    await writing;
    return folder;
  }

  async #checkOut(commit: string): Promise<void> {
    for (const link of await checkOut(this.#git, join(this.#folder, 'commits'), commit)) {
      this.#log.warning(`the link ${link} in ${this.remote.url} leads to nothing in the repository, and is not served`);
    }
  }

  readonly #git: Git = (args, env) =>
    mustRun(['git', `--git-dir=${join(this.#folder, 'git')}`, ...args], { env, timeout: GIT_TIMEOUT_SECONDS });

  async #fetch(): Promise<boolean> {
    const { url, env, kind } = this.remote;
    try {
      const before = this.#readRefs();
      if (before === undefined) {
        await mkdir(join(this.#folder, 'git', 'info'), { recursive: true, mode: 0o700 });
        await writeFile(join(this.#folder, 'git', 'info', 'attributes'), VERBATIM);
        await this.#git(['init', '--quiet', '--bare', '--template=']);
      }
      await this.#git(['fetch', '--quiet', '--prune', '--no-tags', '--', url, ...this.#refspecs], env);
      const format = '--format=%(refname) %(objecttype) %(objectname) %(*objecttype) %(*objectname)';
      const after = await this.#git(['for-each-ref', format]);
      await pruneCheckouts(join(this.#folder, 'commits'), new Set(`${before ?? ''} ${after}`.split(/\s/)));
      if (after === before) return false;
      const staged = join(this.#folder, `refs.${process.pid}`);
      await writeFile(staged, after, { mode: 0o600, flush: true });
      await rename(staged, join(this.#folder, 'refs'));
      return true;
    } catch (error) {
      const reason = messageOf(error).replace(/\s*\n\s*/g, ' ');
      throw new SaltError('cannot-fetch', `cannot fetch the ${kind} remote ${url}: ${reason}`);
    }
  }

  #readRefs(): string | undefined {
    const file = join(this.#folder, 'refs');
    try {
      return readFileSync(file, 'utf8');
    } catch (error) {
      return absentOrThrow(error, file);
    }
  }
}

function parseRefs(text: string): Refs {
  const refs = { branch: new Map<string, string>(), tag: new Map<string, string>() };
  for (const [, kind, name = '', commit = ''] of text.matchAll(
    /^refs\/(remotes\/origin|tags)\/(\S+) .*?commit (\w+)/gm,
  )) {
    refs[kind === 'tags' ? 'tag' : 'branch'].set(name, commit);
  }
  return refs;
}
