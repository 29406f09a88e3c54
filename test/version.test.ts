import { expect, test } from 'vitest';
import { manifest, projectsIn } from '../scripts/workspace.mjs';
import { run } from './support/sandbox.js';

// Changesets raises only the packages' own. The .deb and the .rpm take the root's, and upgrade only to a higher one.
test('the commands, the root and every package have one version', async () => {
  const versions = ['packages', 'apps'].flatMap(projectsIn).map((project) => project.manifest.version);
  expect([...new Set(versions)]).toEqual([manifest.version]);
  expect((await run('salt-call', ['--version'])).stdout.split(/[\s()]/)).toContain(manifest.version);
});
