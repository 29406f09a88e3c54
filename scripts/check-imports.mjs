// Checks the import rule: a package uses only the layers before it, and declares exactly what it uses.
import fs from 'node:fs';
import path from 'node:path';
import { LAYERS, projectsIn, root } from './workspace.mjs';

const PORTABLE = ['core', 'targeting'];
const SPECIFIER = /(?:^(?:import|export|\}) .*?\bfrom |^import |\bimport\(|import\.meta\.url\)\()'([^']+)'/gm;

function* importsOf(source) {
  for (const name of fs.readdirSync(source, { recursive: true }).filter((one) => one.endsWith('.ts'))) {
    const file = path.join(source, name);
    for (const [, specifier] of fs.readFileSync(file, 'utf8').matchAll(SPECIFIER)) yield { file, specifier };
  }
}

function* faultsOf({ name, folder, manifest }, layer) {
  const source = path.join(folder, 'src');
  const declared = Object.keys(manifest.dependencies ?? {});
  const unused = new Set(declared);
  if (layer === -1) yield `${name} has no place in LAYERS (scripts/workspace.mjs)`;
  for (const { file, specifier } of importsOf(source)) {
    const where = `${path.relative(root, file)} imports ${specifier}`;
    if (specifier.startsWith('.')) {
      if (!path.resolve(path.dirname(file), specifier).startsWith(source)) yield `${where}, outside its package`;
    } else if (specifier.startsWith('node:')) {
      if (PORTABLE.includes(name)) yield `${where}, but ${name} must run in a browser`;
    } else {
      const dependency = /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];
      unused.delete(dependency);
      if (!declared.includes(dependency)) yield `${where}, which package.json does not declare`;
      const own = dependency.startsWith('@salt-ts/');
      if (own && !LAYERS.slice(0, layer).includes(dependency.split('/')[1]))
        yield `${where}, which is not an earlier layer`;
    }
  }
  for (const dependency of unused) yield `${manifest.name} declares ${dependency}, and never imports it`;
}

const faults = [
  ...projectsIn('packages').flatMap((project) => [...faultsOf(project, LAYERS.indexOf(project.name))]),
  ...projectsIn('apps').flatMap((project) => [...faultsOf(project, LAYERS.length)]),
];
console.log(faults.join('\n') || 'The import rule holds.');
process.exitCode = faults.length > 0 ? 1 : 0;
