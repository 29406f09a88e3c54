import fs from 'node:fs';
import http from 'node:http';
import { type Data, toValue } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { configuredFiles, fileBackend, updateAll } from '../src/internal.js';
import { hasGit, repository } from './repository.js';
import { type Options, site } from './site.js';

function setUp(own: Options = {}, options: Options = {}) {
  const made = site({ 'local.txt': 'local', f: 'roots' }, (root) => ({
    cachedir: `${root}/cache`,
    fileserver_backend: ['gitfs'],
    gitfs_remotes: [{ [`file://${root}/repo`]: Object.entries(own).map(([key, value]) => ({ [key]: value })) }],
    ...options,
  }));
  const { opts, log } = made.context;
  const repo = repository(`${made.root}/repo`);
  const first = repo.commit({ f: 'one', 'sub/g': 'g' });
  const client = () => configuredFiles(opts, log);
  const read = async (file: string, saltenv = 'base') => (await client().readSource(file, saltenv))?.text;
  const update = () => updateAll(fileBackend('gitfs', opts, log).updates());
  const set = (key: string, value: Data) => opts.set(key, toValue(value));
  return { ...made, repo, first, client, read, update, set };
}

describe.skipIf(!hasGit)('gitfs', () => {
  test.each<[Options, Options, string[], [string, string, string | undefined][]]>([
    [
      {},
      {},
      ['base', 'dev', 'v1'],
      [
        ['f', 'base', 'one'],
        ['f', 'dev', 'two'],
        ['f', 'v1', 'one'],
        ['f', 'gone', undefined],
      ],
    ],
    [{}, { gitfs_base: 'dev' }, ['base', 'master', 'v1'], [['f', 'base', 'two']]],
    [{ base: 'master' }, { gitfs_base: 'dev' }, ['base', 'dev', 'v1'], [['f', 'base', 'one']]],
    [
      { root: 'sub', mountpoint: 'salt://m/n' },
      {},
      ['base', 'dev', 'v1'],
      [
        ['m/n/g', 'base', 'g'],
        ['g', 'base', undefined],
      ],
    ],
    [{}, { gitfs_saltenv_whitelist: ['base', 'v\\d'] }, ['base', 'v1'], [['f', 'dev', undefined]]],
    [{ saltenv_blacklist: ['v*'] }, {}, ['base', 'dev'], [['f', 'v1', undefined]]],
    [{ ref_types: ['branch'], fallback: 'dev' }, {}, ['base', 'dev'], [['f', 'v1', 'two']]],
    [
      { disable_saltenv_mapping: true, saltenv: [{ qa: [{ ref: 'dev' }] }] },
      {},
      ['base', 'qa'],
      [
        ['f', 'qa', 'two'],
        ['f', 'dev', undefined],
      ],
    ],
    [{ all_saltenvs: 'dev' }, {}, ['base', 'dev', 'v1'], [['f', 'base', 'two']]],
    [
      {},
      { fileserver_backend: ['git', 'roots'] },
      ['base', 'dev', 'v1'],
      [
        ['f', 'base', 'one'],
        ['local.txt', 'base', 'local'],
      ],
    ],
  ])('a remote with %j under %j', async (own, options, environments, reads) => {
    const { repo, client, read } = setUp(own, options);
    repo.git('tag', '-a', '-m', 'v1', 'v1');
    repo.git('checkout', '-q', '-b', 'dev');
    repo.commit({ f: 'two' });
    expect(await client().environments()).toEqual(environments);
    for (const [file, saltenv, text] of reads) expect(await read(file, saltenv)).toBe(text);
  });

  test('lists under a mountpoint', async () => {
    const files = setUp({ mountpoint: 'm' }).client();
    expect(await files.listFiles('base')).toEqual(['m/f', 'm/sub/g']);
    expect(await files.listFiles('base', 'm/sub/')).toEqual(['m/sub/g']);
    expect(await files.listFiles('base', 'other')).toEqual([]);
    expect(await files.listDirs('base')).toEqual(['m', 'm/sub']);
  });

  test('a reader keeps its commit through an update, and a failed fetch keeps the last one', async () => {
    const { repo, first, client, read, update } = setUp();
    const early = client();
    await early.environments();
    repo.commit({ f: 'two', '.gitattributes': '* text eol=crlf\n', lines: 'a\n' });
    await update();
    expect((await early.readSource('f', 'base'))?.text).toBe('one');
    expect([await read('f'), await read('f', first.slice(0, 10)), await read('lines')]).toEqual(['two', 'one', 'a\n']);
    fs.rmSync(repo.folder, { recursive: true });
    await expect(update()).rejects.toThrow('cannot fetch the gitfs remote');
    expect(await read('f')).toBe('two');
  });

  test('a remote that was never fetched is an error, not an empty tree', async () => {
    const { repo, client } = setUp();
    fs.rmSync(repo.folder, { recursive: true });
    await expect(client().listFiles('base')).rejects.toThrow('cannot fetch');
  });

  test('links stay inside the repository', async () => {
    const { root, repo, client, read, set, logged } = setUp();
    const up = '../../../../../base';
    repo.commit({
      'sub/in': { link: '../f' },
      abs: { link: `${root}/base/f` },
      up: { link: up },
      via: { link: 'up/f' },
    });
    expect(await client().listFiles('base')).toEqual(['f', 'sub/g', 'sub/in']);
    expect(await Promise.all(['sub/in', 'abs', 'up/f', 'via', `${up}/f`].map((file) => read(file)))).toEqual([
      'one',
      undefined,
      undefined,
      undefined,
      undefined,
    ]);
    expect(logged).toHaveLength(3);
    set('gitfs_root', 'up');
    expect(await read('f')).toBeUndefined();
  });

  test('logs in over HTTP, and keeps the password out of messages and the cache', async () => {
    const { root, repo, read, set, update } = setUp();
    repo.git('update-server-info');
    const password = `p@ss 'w"$x`;
    const server = http.createServer(({ headers, url = '' }, response) => {
      const file = `${repo.folder}/.git${url.split('?')[0]}`;
      if (headers.authorization !== `Basic ${btoa(`me:${password}`)}`)
        response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
      else if (fs.existsSync(file)) response.end(fs.readFileSync(file));
      else response.writeHead(404).end();
    });
    const host = `127.0.0.1:${await serve(server)}`;
    set('gitfs_remotes', [`http://me:marker@${host}/`]);
    await expect(update()).rejects.toThrow(/^(?!.*marker).*cannot fetch/s);
    set('gitfs_remotes', [{ [`http://${host}/`]: [{ user: 'me' }, { password }] }]);
    expect(update).toThrow('unencrypted');
    set('gitfs_insecure_auth', true);
    await update();
    expect(await read('f')).toBe('one');
    const kept = fs
      .readdirSync(`${root}/cache`, { recursive: true, withFileTypes: true })
      .filter((one) => one.isFile());
    expect(kept.filter((one) => fs.readFileSync(`${one.parentPath}/${one.name}`).includes(password))).toEqual([]);
  });

  test.each<[Data, string]>([
    [['--upload-pack=x'], 'malformed URL'],
    [[{ 'file:///x': [{ mountpont: 'a' }] }], 'no setting "mountpont"'],
    [[{ 'file:///x': null, root: 'a' }], 'malformed'],
    [[], 'gitfs_remotes is empty'],
  ])('refuses the remotes %j', (remotes, message) => {
    const { client, set } = setUp();
    set('gitfs_remotes', remotes);
    expect(client).toThrow(message);
  });
});
