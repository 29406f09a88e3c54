// Compiles each package to ESM and declarations in its own dist/, in layer order.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { projectsIn, root } from './workspace.mjs';

for (const { folder } of projectsIn('packages')) {
  fs.rmSync(path.join(folder, 'dist'), { recursive: true, force: true });
  const { status } = spawnSync(path.join(root, 'node_modules/.bin/tsc'), ['-p', folder], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
console.log('Compiled the packages');
