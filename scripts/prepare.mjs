// Lets `npm install git+<this repository>` give the commands. npm knows nothing of the workspace, so pnpm installs it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root } from './workspace.mjs';

if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  const modules = path.join(root, 'node_modules');
  if (!fs.existsSync(path.join(modules, '.pnpm'))) fs.rmSync(modules, { recursive: true, force: true });
  // npm hands its own flags down, and -g would send npx's download astray.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|prefix)$/.test(name)),
  );
  for (const script of ['setup', 'bundle'])
    execFileSync('npm', ['run', script], { cwd: root, env, stdio: ['ignore', 2, 2] });
}
