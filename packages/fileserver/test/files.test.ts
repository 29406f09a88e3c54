import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { dict } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import { joinUnder, layeredFileClient, parseSaltUrl, readRoots, rootsFileClient } from '../src/internal.js';
import { type Files, type Options, site } from './site.js';

const served = (files: Files, options?: Parameters<typeof site>[1]) => site(files, options).context.files;

describe('roots', () => {
  test('the first root that has a path wins, and lists are joined', async () => {
    const files = served({ 'one:a': '1', 'two:a': '2', 'two:b': '2' }, (root) => ({
      file_roots: { base: [`${root}/one`, `${root}/missing`, `${root}/two`] },
    }));
    expect((await files.readSource('a', 'base'))?.text).toBe('1');
    expect(await files.listFiles('base')).toEqual(['a', 'b']);
  });

  test('a root may be a glob', () => {
    const { root } = site({ 'b-formula/x': '', 'a-formula/x': '', '.c-formula/x': '', 'other/x': '' });
    const roots = readRoots(dict({ file_roots: { base: `${root}/base/*-formula` } }), 'file_roots');
    expect(roots.get('base')).toEqual([`${root}/base/a-formula`, `${root}/base/b-formula`]);
  });

  test.each([['text'], [{ base: [1] }], [{ base: { a: 'b' } }]])('file_roots: %j is refused', (value) => {
    expect(() => readRoots(dict({ file_roots: value }), 'file_roots')).toThrow(/file_roots/);
  });

  test.each([
    ['feature', 'branch'],
    ['base', 'own'],
    ['../base', undefined],
    ['', undefined],
  ])('__env__ serves the environment %j', async (saltenv, text) => {
    const files = served({ a: 'own', 'envs:feature/a': 'branch', 'envs:a': 'outside' }, (root) => ({
      file_roots: { base: [`${root}/base`], __env__: [`${root}/envs/__env__`] },
    }));
    expect((await files.readSource('a', saltenv))?.text).toBe(text);
  });

  test('a changed file is read again, though its size is the same', async () => {
    const { root, context } = site({ a: 'old' });
    await context.files.readSource('a', 'base');
    fs.writeFileSync(`${root}/base/a`, 'new');
    expect((await context.files.readSource('a', 'base'))?.text).toBe('new');
  });

  test('a settled file is read once, until an edit, even one that keeps its size and modification time', async () => {
    const { root, context } = site({ a: '' });
    const write = (text: string) => {
      fs.writeFileSync(`${root}/base/a`, text);
      fs.utimesSync(`${root}/base/a`, 1, 1);
      return fs.statSync(`${root}/base/a`).ctimeMs;
    };
    const read = () => context.files.readSource('a', 'base');
    const changed = write('old');
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(changed);
    expect(await read()).not.toBe(await read());
    vi.setSystemTime(changed + 60_000);
    expect(await read()).toBe(await read());
    // The kernel's clock for files moves in ticks.
    await soon(() => expect(write('new')).not.toBe(changed));
    expect((await read())?.text).toBe('new');
  });

  test.each([3, 2 ** 20])('info describes a file of %i bytes', async (size) => {
    const { root, context } = site({ a: 'x'.repeat(size) });
    fs.chmodSync(`${root}/base/a`, 0o640);
    const sha256 = createHash('sha256').update('x'.repeat(size)).digest('hex');
    expect(await context.files.info('a', 'base')).toEqual({ sha256, size, mode: 0o640 });
  });

  test('a file too large to render is refused, and still served', async () => {
    const { root, context } = site({ big: '' });
    fs.truncateSync(`${root}/base/big`, 65 * 2 ** 20);
    await expect(context.files.readSource('big', 'base')).rejects.toThrow(/64 MiB/);
    expect(await context.files.localPath('big', 'base')).toBe(`${root}/base/big`);
  });

  test('layers answer in order', async () => {
    const { root, context } = site({ a: '1', l: { link: 'a' }, 'x:a': '2', 'x:b': '2', 'x:l': { link: 'b' } });
    const second = rootsFileClient(new Map([['base', [`${root}/x`]]]), new Map());
    const files = layeredFileClient([context.files, second]);
    expect(await files.listFiles('base')).toEqual(['a', 'b', 'l']);
    expect(await files.listSymlinks('base')).toEqual(new Map([['l', 'a']]));
    expect([(await files.readSource('a', 'base'))?.text, await files.localPath('b', 'base')]).toEqual([
      '1',
      `${root}/x/b`,
    ]);
  });
});

describe('listing', () => {
  const tree: Files = {
    'a/f': '',
    'a/f.swp': '',
    'ab/g': '',
    'empty/': '',
    '.git/config': '',
    'a/up': { link: '..' },
    linked: { link: 'ab' },
    out: { link: '../private/secret' },
    'private:secret': 's',
  };

  test.each<[string, Options, string, string[]]>([
    ['everything', {}, '', ['.git/config', 'a/f', 'a/f.swp', 'ab/g', 'linked/g', 'out']],
    ['a prefix is plain text', {}, '/a/', ['a/f', 'a/f.swp', 'ab/g']],
    ['a prefix below a folder', {}, 'a/f.', ['a/f.swp']],
    ['a prefix that leaves the root', {}, '../private/', []],
    [
      'ignored',
      { file_ignore_glob: ['*.swp'], file_ignore_regex: '(^|/)\\.git/' },
      '',
      ['a/f', 'ab/g', 'linked/g', 'out'],
    ],
    ['links not followed', { fileserver_followsymlinks: false }, 'l', []],
    ['links hidden', { fileserver_ignoresymlinks: true }, 'o', []],
  ])('files: %s', async (_why, options, prefix, expected) => {
    expect(await served(tree, options).listFiles('base', prefix)).toEqual(expected);
  });

  test('folders and links', async () => {
    const files = served(tree);
    expect(await files.listDirs('base')).toEqual(['.git', 'a', 'a/up', 'ab', 'empty', 'linked']);
    expect(await files.listEmptyDirs('base')).toEqual(['empty']);
    expect([...(await files.listSymlinks('base')).keys()]).toEqual(['a/up', 'linked', 'out']);
  });

  test.each<[string, Options, boolean]>([
    ['out', {}, true],
    ['out', { fileserver_followsymlinks: false }, false],
    ['linked/g', { fileserver_followsymlinks: false }, true],
    ['a/f.swp', { file_ignore_glob: ['*.swp'] }, false],
    ['a', {}, false],
    ['a/f/x', {}, false],
    ['../private/secret', {}, false],
    ['a/../../private/secret', {}, false],
    ['/a/f', {}, false],
    ['a/f\0', {}, false],
  ])('%j with %j is served: %s', async (file, options, expected) => {
    expect((await served(tree, options).localPath(file, 'base')) !== undefined).toBe(expected);
  });

  test.each(['a/./f', 'a//f', './a/f'])('%j is no way round an ignore pattern', async (file) => {
    expect(await served(tree, { file_ignore_regex: ['^a/f$'] }).localPath(file, 'base')).toBeUndefined();
  });
});

test('a joined path never leaves its root', () => {
  const piece = fc.constantFrom('..', '.', '/', '\\', 'a', '\0', '...', '..a');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const joined = joinUnder('/srv/salt', pieces.join(''));
      return joined === undefined || `${path.resolve(joined)}/`.startsWith('/srv/salt/');
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['salt://a/b', { path: 'a/b', saltenv: 'base' }],
  ['salt://a/b?saltenv=dev', { path: 'a/b', saltenv: 'dev' }],
  ['salt://a?env=dev', { path: 'a', saltenv: 'base' }],
  ['salt://./a//b/', { path: 'a/b', saltenv: 'base' }],
  ['salt:///a/b', { path: 'a/b', saltenv: 'base' }],
  ['salt://|a?b', { path: 'a?b', saltenv: 'base' }],
  ['salt://', { path: '', saltenv: 'base' }],
  ['/a/b', undefined],
])('the URL %s', (url, expected) => {
  expect(parseSaltUrl(url, 'base')).toEqual(expected);
});
