import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { expectScenarios, type Scenario } from './support/states.js';

const APP = 'mkdir -p app/bin; echo x > app/bin/x; ln -s bin app/l';

test('archive.extracted', () => {
  const extracted = (
    why: string,
    setup: string,
    args: object,
    changes: Scenario['changes'],
    after: Scenario['after'],
  ): Scenario => ({
    why,
    setup: `${APP}; tar czf a.tgz --sort=name app; ${setup}`,
    state: ['archive.extracted', { source: '@/a.tgz', ...args }],
    changes,
    after,
  });
  const unpacked = { 'f/app/bin/x': 'x\n', 'f/app/l': '-> bin' };
  const files = ['app', 'app/bin', 'app/bin/x', 'app/l'];
  const compressors = ['bzip2', 'xz', 'zstd'].filter((name) => !spawnSync(name, ['--help']).error);
  return expectScenarios([
    extracted('gzip', '', {}, { directories_created: ['@/f/'], extracted_files: files }, unpacked),
    ...compressors.map((name) =>
      extracted(name, `tar c app | ${name} > a`, { source: '@/a', archive_format: 'tar' }, undefined, unpacked),
    ),
    extracted('stripped', '', { options: '--strip-components=1', enforce_toplevel: false }, undefined, {
      'f/bin/x': 'x\n',
    }),
    extracted('flat', '', { options: '--strip-components=1' }, 'enforce_toplevel', { f: null }),
    extracted('if_missing', '', { if_missing: '@/app' }, {}, { f: null }),
    extracted('wrong checksum', '', { source_hash: '0'.repeat(64) }, 'checksum', { f: null }),
    extracted(
      'clean',
      'mkdir -p f/app; touch f/app/z f/y',
      { clean: true },
      { removed: ['@/f/app/'], extracted_files: files },
      { 'f/app/z': null, 'f/y': '' },
    ),
    extracted('a misfit', 'mkdir f; touch f/app', {}, 'force', { 'f/app': '' }),
    extracted('forced over a link', 'mkdir -p f t/bin/x; ln -s ../t f/app', { force: true }, undefined, {
      ...unpacked,
      't/bin/x': '/',
    }),
    extracted('damaged', 'mkdir f; touch f/y; truncate -s -9 a.tgz', { clean_parent: true }, 'damaged', { 'f/y': '' }),
  ]);
});

const REPOSITORY = `export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=t GIT_AUTHOR_EMAIL=t@example.org GIT_COMMITTER_NAME=t GIT_COMMITTER_EMAIL=t@example.org
commit() { echo $1 > r/x; git -C r add x; git -C r commit -qm $1 $2; }
git init -qb main r; commit one; git -C r tag -am v1 v1; git -C r branch dev; commit two`;
const CLONED = 'git clone -q r f';

test('git', () => {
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
