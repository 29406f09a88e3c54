import { expect, test } from 'vitest';
import { program } from './support/server-commands.mjs';
import { expectScenarios, type Scenario } from './support/states.js';

const REPOSITORY = `export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=t GIT_AUTHOR_EMAIL=t@example.org GIT_COMMITTER_NAME=t GIT_COMMITTER_EMAIL=t@example.org
commit() { echo $1 > r/x; git -C r add x; git -C r commit -qm $1 $2; }
git init -qb main r; commit one; git -C r tag -am v1 v1; git -C r branch dev; commit two`;
const CLONED = 'git clone -q r f';

test.runIf(program('git'))('git', () => {
  const git = (
    fun: string,
    why: string,
    setup: string,
    args: object,
    changes?: Scenario['changes'],
    x?: string,
  ): Scenario => ({
    why: `${fun} ${why}`,
    setup: `${REPOSITORY}\n${setup}`,
    state: [`git.${fun}`, fun.startsWith('config') ? args : { name: '@/r', target: '@/f', ...args }],
    changes,
    after: x === undefined ? {} : { 'f/x': `${x}\n` },
  });
  const revision = { old: expect.stringMatching(/^\w{40}$/), new: expect.stringMatching(/^\w{40}$/) };
  return expectScenarios([
    git('latest', 'clones', '', {}, { new: '@/r => @/f', revision: { ...revision, old: null } }, 'two'),
    git('latest', 'clones a tag', '', { rev: 'v1' }, undefined, 'one'),
    git(
      'latest',
      'follows',
      `${CLONED}; commit three; git -C r tag v3`,
      { rev: 'main' },
      { revision, new_tags: ['v3'] },
      'three',
    ),
    git('latest', 'switches', CLONED, { rev: 'dev', branch: 'dev' }, { revision }, 'one'),
    git('latest', 'leaves edits alone', `${CLONED}; echo mine > f/x`, {}, {}, 'mine'),
    git('latest', 'will not lose edits', `${CLONED}; echo mine > f/x; commit three`, {}, 'uncommitted', 'mine'),
    git(
      'latest',
      'will not lose commits',
      `${CLONED}; git -C f commit -qm mine --allow-empty; commit three`,
      {},
      'force_reset',
      'two',
    ),
    git('latest', 'resets', `${CLONED}; echo mine > f/x`, { force_reset: true }, { 'forced update': true }, 'two'),
    git('latest', 'notices a rewrite', `${CLONED}; commit other --amend`, { force_reset: true }, 'force_fetch', 'two'),
    git(
      'latest',
      'takes a rewrite',
      `${CLONED}; commit other --amend`,
      { force_reset: true, force_fetch: true },
      { revision, 'forced update': true },
      'other',
    ),
    git('latest', 'spares a folder', 'mkdir f; echo mine > f/x', {}, 'force_clone', 'mine'),
    git(
      'latest',
      'spares it when the remote is gone',
      'mkdir f; echo mine > f/x; rm -rf r',
      { force_clone: true },
      'ls-remote failed',
      'mine',
    ),
    git('latest', 'refuses a dash', '', { rev: '--all' }, 'dash'),
    git('latest', 'mirrors', 'git clone -q --mirror r f; commit three', { mirror: true }, { revision }),
    git('detached', 'moves', CLONED, { rev: 'v1' }, { HEAD: revision }, 'one'),
    git('cloned', 'switches', CLONED, { branch: 'dev' }, { branch: { old: 'main', new: 'dev' } }, 'one'),
    { why: 'present', state: ['git.present', {}], changes: { new: '@/f' }, after: { 'f/objects': '/' } },
    git('config_set', 'sets', '', { name: 'a.b', value: '-x', repo: '@/r' }, { 'a.b': { old: null, new: ['-x'] } }),
    git('config_unset', 'unsets', 'git -C r config a.b 1', { name: 'a\\..*', repo: '@/r' }, { 'a.b': ['1'] }),
  ]);
});
