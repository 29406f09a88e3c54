import fs from 'node:fs';
import path from 'node:path';

export const root = path.dirname(import.meta.dirname);

/** A package may import only those before it. The apps come after them all. */
export const LAYERS = [
  'core',
  'targeting',
  'renderer',
  'config',
  'catalog',
  'transport',
  'output',
  'fileserver',
  'pillar',
  'state-compiler',
  'state-runtime',
  'modules',
  'agent',
  'client',
  'control-plane',
  'api',
  'ssh',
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
