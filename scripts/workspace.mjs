import fs from 'node:fs';
import path from 'node:path';

export const root = path.dirname(import.meta.dirname);

/** A package may import only those before it. The apps come after them all. */
export const LAYERS = [
  'core',
  'targeting',
  'plugins',
  'python',
  'renderer',
  'config',
  'catalog',
  'transport',
  'salt-protocol',
  'output',
  'fileserver',
  'pillar',
  'state-compiler',
  'state-runtime',
  'client',
  'modules',
  'returners',
  'agent',
  'control-plane',
  'api',
  'ssh',
  'doctor',
];

/** The projects under `packages` or `apps`, in layer order. */
export function projectsIn(group) {
  return fs
    .readdirSync(path.join(root, group))
    .map((name) => ({ name, folder: path.join(root, group, name) }))
    .filter(({ folder }) => fs.existsSync(path.join(folder, 'package.json')))
    .map((project) => ({
      ...project,
      manifest: JSON.parse(fs.readFileSync(path.join(project.folder, 'package.json'), 'utf8')),
    }))
    .sort((a, b) => LAYERS.indexOf(a.name) - LAYERS.indexOf(b.name));
}

export const manifest = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

export function write(file, content, mode) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content, { mode });
}

/** Writes generated files, and removes those with no text. With --check it only fails when one differs. */
export function settle(files) {
  const stale = [...files].filter(
    ([file, text]) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined) !== text,
  );
  if (process.argv.includes('--check')) {
    for (const [file] of stale) console.error(`${path.relative(root, file)} is out of date: run "pnpm reference"`);
    process.exitCode = stale.length > 0 ? 1 : 0;
  } else {
    for (const [file, text] of stale) {
      if (text === undefined) fs.rmSync(file);
      else write(file, text);
    }
  }
}
