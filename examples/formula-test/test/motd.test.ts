import path from 'node:path';
import { compile, lint } from '@salt-ts/state-compiler';
import { expect, test } from 'vitest';

const fileRoots = [path.join(import.meta.dirname, '..')];
const pillarRoots = [path.join(import.meta.dirname, 'pillar')];

async function statesFor(id: string, grains = {}) {
  const { states, diagnostics } = await compile({ fileRoots, pillarRoots, minion: { id, grains }, sls: ['motd'] });
  expect(diagnostics).toEqual([]);
  return states;
}

test.each([
  ['Debian', 'update-motd'],
  ['RedHat', 'setup'],
])('%s installs %s', async (family, name) => {
  const [first] = await statesFor('db1', { os_family: family });
  expect(first).toMatchObject({ state: 'pkg', fun: 'installed', name });
});

test('pillar replaces the text', async () => {
  const file = (await statesFor('web1')).find((state) => state.name === '/etc/motd');
  expect(file?.context).toEqual({ text: 'Web servers only. Welcome' });
});

test('lint finds nothing', async () => {
  expect(await lint({ fileRoots, pillarRoots })).toEqual([]);
});
