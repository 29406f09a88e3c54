import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { quoteWord } from '../cmd/words.js';
import { resolveAccess } from '../file/access.js';
import { isDirectory } from '../file/paths.js';
import { chooseOrigin } from '../file/sources/origin.js';
import { temporaryName, writeFileAtomically } from '../host/atomic-write.js';
import { redactUrl } from '../host/http-client.js';
import { runProgram, type RunResult } from '../host/run.js';

/** The arguments, under Salt's names, that say how git is run. */
export interface GitOptions {
  readonly user?: string | null;
  readonly identity?: readonly string[] | undefined;
  readonly https_user?: string | null;
  readonly https_pass?: string | null;
  readonly saltenv?: string;
  /** The remote that the login is for. No other host, such as a submodule's, is given it. */
  readonly url?: string;
}

/** Answers git's request for a login from the environment, so that it is in no argument list and no file. */
const CREDENTIAL_HELPER =
  '!f() { test "$1" != get || printf "username=%s\\npassword=%s\\n" "$SALT_GIT_USER" "$SALT_GIT_PASS"; }; f';

/** Runs git in one directory, as one user. */
export class Git {
  constructor(
    private readonly context: Context,
    private readonly cwd: string | undefined,
    private readonly options: GitOptions,
    private readonly ownOptions: readonly string[] = [],
  ) {}

  /** The same user and login, in another directory. */
  at(cwd: string | undefined): Git {
    return new Git(this.context, cwd, this.options, this.ownOptions);
  }

  /** Runs a command that may fail. */
  async attempt(args: readonly string[], env: Record<string, string> = {}): Promise<RunResult> {
    const { cwd, options } = this;
    if (cwd !== undefined && !isDirectory(cwd)) throw new SaltError('not-found', `the directory ${cwd} does not exist`);
    // Without the optional locks, a look at the repository does not rewrite its index.
    const quiet = { GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', GIT_EDITOR: 'true' };
    return runProgram(['git', ...this.ownOptions, ...args], {
      cwd: cwd ?? '/',
      user: options.user ?? undefined,
      env: { ...quiet, ...env },
    });
  }

  async run(...args: string[]): Promise<string> {
    return succeeded(args, await this.attempt(args)).stdout.trimEnd();
  }

  async lines(...args: string[]): Promise<string[]> {
    return (await this.run(...args)).split('\n').filter(Boolean);
  }

  /** The output of a question to which exit code 1 means "none". */
  async ask(...args: string[]): Promise<string | undefined> {
    const result = await this.attempt(args);
    return result.code === 1 ? undefined : succeeded(args, result).stdout.replace(/\n$/, '');
  }

  /** Runs a command that talks to a remote, with the keys and the login. */
  async connect(...args: string[]): Promise<RunResult> {
    const { identity = [], https_user, https_pass } = this.options;
    const copies: string[] = [];
    try {
      const env: Record<string, string> = {};
      const keys: string[] = [];
      for (const key of identity.filter(Boolean)) keys.push('-i', quoteWord(await this.#keyFile(key, copies)));
      if (keys.length > 0) env.GIT_SSH_COMMAND = `ssh -o BatchMode=yes -o IdentitiesOnly=yes ${keys.join(' ')}`;
      if (https_user) Object.assign(env, { SALT_GIT_USER: https_user, SALT_GIT_PASS: https_pass ?? '' });
      const host = /^https:\/\/(?:[^/@]*@)?([^/]+)/.exec(this.options.url ?? '')?.[1];
      if (https_user && host === undefined)
        throw new SaltError('invalid-argument', 'https_user needs the https:// URL of the remote');
      const login = https_user
        ? ['-c', 'credential.helper=', '-c', `credential.https://${host}.helper=${CREDENTIAL_HELPER}`]
        : [];
      return succeeded(args, await this.attempt([...login, ...args], env));
    } finally {
      for (const copy of copies) rmSync(copy, { force: true });
    }
  }

  /** ssh wants a key that only its user can read, which the file server's copy is not. */
  async #keyFile(key: string, copies: string[]): Promise<string> {
    const origin = await chooseOrigin(this.context, key, this.options.saltenv ?? 'base', {});
    const file = await origin.fetch();
    if (origin.rootPath === undefined) return file;
    const copy = temporaryName(tmpdir());
    copies.push(copy);
    await writeFileAtomically(
      copy,
      { file },
      { ...resolveAccess({ user: this.options.user, mode: 0o600 }), followLinks: false },
    );
    return copy;
  }
}

function succeeded([command]: readonly string[], result: RunResult): RunResult {
  if (result.code === 0) return result;
  throw new SaltError('git-failed', redactUrl(`git ${command} failed: ${(result.stderr || result.stdout).trim()}`));
}

/** A name for a place where git takes no `--`. None that is valid starts with a dash. */
export function operand(name: string): string {
  if (name.startsWith('-'))
    throw new SaltError('invalid-argument', `"${name}" cannot be a name in git: it starts with a dash`);
  return name;
}

/** The refs that `git ls-remote` printed, each with its object. */
export function parseRefs(listing: string): Map<string, string> {
  return new Map(Array.from(listing.matchAll(/^([0-9a-f]+)\t(.+)$/gm), ([, sha = '', ref = '']) => [ref, sha]));
}
