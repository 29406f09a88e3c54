// Writes a tarball of every package and app to dist/packages/. Run `pnpm build` first.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { manifest as workspace, projectsIn, root, write } from './workspace.mjs';

const out = path.join(root, 'dist/packages');
const packages = projectsIn('packages');
const versions = new Map(packages.map(({ manifest }) => [manifest.name, manifest.version]));

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, change(value, key)]));

/** Siblings are pinned exactly, since they use each other's internal entry points. */
function library({ folder, manifest }, copy) {
  for (const name of manifest.files) copy(folder, name);
  return {
    ...manifest,
    exports: mapValues(manifest.exports, ({ 'salt-ts-source': _source, ...built }) => built),
    dependencies: mapValues(manifest.dependencies, (range, name) => versions.get(name) ?? range),
    devDependencies: undefined,
  };
}

/** An app ships the bundle, which starts several times sooner than the libraries would, and needs only the addons. */
function app({ folder, manifest }, copy) {
  for (const name of ['dist/bin', 'dist/lib', 'dist/package.json', 'dist/THIRD-PARTY-LICENSES']) copy(root, name);
  const commands = fs.readdirSync(path.join(folder, 'src/bin')).map((name) => path.basename(name, '.ts'));
  return {
    ...manifest,
    bin: Object.fromEntries(commands.map((name) => [name, `dist/bin/${name}`])),
    exports: { './package.json': './package.json' },
    dependencies: workspace.dependencies,
    devDependencies: undefined,
  };
}

const work = fs.mkdtempSync(path.join(os.tmpdir(), 'salt-ts-pack-'));
try {
  const staged = [...packages.map((one) => [one, library]), ...projectsIn('apps').map((one) => [one, app])].map(
    ([project, describe]) => {
      const stage = path.join(work, project.name);
      const copy = (from, name) => fs.cpSync(path.join(from, name), path.join(stage, name), { recursive: true });
      copy(root, 'LICENSE');
      copy(project.folder, 'README.md');
      write(path.join(stage, 'package.json'), `${JSON.stringify(describe(project, copy), null, 2)}\n`);
      return stage;
    },
  );
  fs.rmSync(out, { recursive: true, force: true });
  fs.mkdirSync(out, { recursive: true });
  execFileSync('npm', ['pack', '--silent', '--pack-destination', out, ...staged], { cwd: work, stdio: 'inherit' });
} finally {
  fs.rmSync(work, { recursive: true });
}
