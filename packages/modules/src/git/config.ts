import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { commaSeparated } from '../file/commands.js';
import { absolutePath } from '../file/paths.js';
import { Git, type GitOptions } from './git.js';

/** A repository's own settings, or a user's. */
export class GitConfig {
  readonly #git: Git;
  readonly #scope: string;

  constructor(context: Context, repo: string | null, options: GitOptions & { global: boolean }) {
    if (repo === null && !options.global)
      throw new SaltError('missing-argument', 'name a repository, or set global: True');
    this.#git = new Git(context, options.global || repo === null ? undefined : absolutePath(repo), options);
    this.#scope = options.global ? '--global' : '--local';
  }

  async values(key: string): Promise<string[] | undefined> {
    return (await this.#git.ask('config', this.#scope, '--null', '--get-all', '--', key))?.split('\0').slice(0, -1);
  }

  async matching(keyPattern: string, valuePattern: string | null): Promise<Map<string, string[]>> {
    const listing = await this.#git.ask(
      'config',
      this.#scope,
      '--null',
      '--get-regexp',
      '--',
      keyPattern,
      ...(valuePattern === null ? [] : [valuePattern]),
    );
    const found = new Map<string, string[]>();
    for (const record of listing?.split('\0').slice(0, -1) ?? []) {
      const [key = '', ...value] = record.split('\n');
      found.set(key, [...(found.get(key) ?? []), value.join('\n')]);
    }
    return found;
  }

  async set(key: string, values: readonly string[], add = false): Promise<void> {
    for (const [index, value] of values.entries()) {
      await this.#git.run('config', this.#scope, add || index > 0 ? '--add' : '--replace-all', '--', key, value);
    }
  }

  async unset(key: string, valuePattern: string | null, all: boolean): Promise<void> {
    await this.#git.run(
      'config',
      this.#scope,
      all ? '--unset-all' : '--unset',
      '--',
      key,
      ...(valuePattern === null ? [] : [valuePattern]),
    );
  }
}

export function wantedValues({
  value,
  multivar,
}: {
  value: string | undefined;
  multivar: readonly string[] | undefined;
}): string[] {
  if ((value === undefined) === (multivar === undefined))
    throw new SaltError('invalid-argument', 'give exactly one of value, multivar');
  return value === undefined ? commaSeparated(multivar ?? []) : [value];
}
