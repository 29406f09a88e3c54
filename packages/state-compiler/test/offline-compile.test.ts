import path from 'node:path';
import { expect, test } from 'vitest';
import { site } from '../../fileserver/test/site.js';
import { compile } from '../src/index.js';

const minion = { id: 'web1' };

test('follows the top files through environments', async () => {
  const { root } = site({ 'top.sls': "dev: {'web*': [a]}", 'dev:a.sls': '{{ grains.osfinger }}: pkg.installed' });
  const fileRoots = { base: [`${root}/base`], dev: [`${root}/dev`] };
  const name = 'Ubuntu-22.04';
  expect(await compile({ fileRoots, minion: { ...minion, grains: { os: 'Ubuntu', osrelease: '22.04' } } })).toEqual({
    states: [{ state: 'pkg', fun: 'installed', name, __id__: name, __sls__: 'a', __env__: 'dev', order: 10_000 }],
    diagnostics: [],
  });
});

test('gives a fault as data, and no states', async () => {
  const { root } = site({ 'a.sls': 'a: test.nop', 'b.sls': '\n{{ nope }}' });
  const file = path.relative('.', `${root}/base/b.sls`);
  expect(await compile({ fileRoots: [`${root}/base`], minion, sls: ['a', 'b'] })).toEqual({
    states: [],
    diagnostics: [{ code: 'undefined', severity: 'error', message: expect.any(String), file, line: 2, column: 4 }],
  });
});

test.each([
  [{ fileRoots: '/srv', minion }, 'list of folders'],
  [{ fileRoots: ['/no/such/folder'], minion }, 'there is no folder'],
  [{ fileRoots: [] }, 'minion.id'],
])('rejects %j', async (options, message) => {
  await expect(compile(options as never)).rejects.toThrow(message);
});
