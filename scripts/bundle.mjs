// Bundles the commands into dist/bin/, with the code they share as lazily loaded chunks in dist/lib/.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import v8 from 'node:v8';
import { build } from 'rolldown';
import { packAgentCode } from './agent-code.mjs';
import { licensesOf } from './licenses.mjs';
import { manifest, root, write } from './workspace.mjs';

const lib = path.join(root, 'dist/lib');
const bin = path.join(root, 'dist/bin');

/** Packages with addons stay outside the bundle. They are the root's own dependencies. */
const NATIVE_PACKAGES = Object.keys(manifest.dependencies);
/** Packages that the source gets through `createRequire`, each with the folder that depends on it. */
const LAZY_PACKAGES = { sucrase: 'packages/plugins', yaml: 'packages/renderer' };
/** The sources in `<group>/<any>/src/<folder>`, by their names. */
function entriesIn(group, folder) {
  const folders = fs.readdirSync(path.join(root, group)).map((name) => path.join(root, group, name, 'src', folder));
  const files = folders.filter(fs.existsSync).flatMap((dir) => fs.readdirSync(dir).map((name) => path.join(dir, name)));
  return files.map((file) => [path.basename(file, '.ts'), file]);
}

function filesIn(folder) {
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}

/** See onFirstUse in chunk-loader.cjs. A module that the chunk also takes whole (`__toESM`) stays as it is. */
function withLazyBuiltIns(code) {
  return code.replace(/^let (\S+) = require\("(node:[^"]+)"\);$/gm, (line, variable, name) =>
    code.includes(`__toESM(${variable}`) ? line : `let ${variable} = require("named:${name}");`,
  );
}

/** The bundler exports through getters, a further call on each use. Only what may be assigned again needs one. */
function withPlainExports(code) {
  const declarations = code.matchAll(/^(?:(?:async )?function\*? |const |var (?=\S+ = class\b))([\w$]+)/gm);
  const fixed = new Set(Array.from(declarations, ([, name]) => name));
  const getter =
    /^Object\.defineProperty\(exports, ("[^"]+"), \{\s+enumerable: true,\s+get: function\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;
  return code.replace(getter, (whole, key, name) => (fixed.has(name) ? `exports[${key}] = ${name};` : whole));
}

const commands = entriesIn('apps', 'bin');
const children = entriesIn('packages', 'entries');
const vendors = Object.entries(LAZY_PACKAGES).map(([name, owner]) => [
  `vendor-${name.replace(/\W+/g, '-')}`,
  createRequire(path.join(root, owner, 'package.json')).resolve(name),
]);

for (const folder of [lib, bin]) fs.rmSync(folder, { recursive: true, force: true });
const { output } = await build({
  cwd: root,
  input: Object.fromEntries([...commands, ...children, ...vendors]),
  platform: 'node',
  external: NATIVE_PACKAGES,
  resolve: { conditionNames: ['salt-ts-source', 'node', 'default'] },
  // Only a feature of yargs that we do not use reads other parts of import.meta.
  checks: { emptyImportMeta: false },
  // Otherwise shared code may land in a command's own chunk, and loading it would run that command.
  experimental: { chunkOptimization: { mergeCommonChunks: false } },
  plugins: [
    {
      name: 'python-runtime',
      load: {
        filter: { id: /packages\/python\/src\/runtime-files\.ts$/ },
        handler() {
          const files = Object.entries(filesIn(path.join(root, 'packages/python/runtime')));
          const sources = Object.fromEntries(files.filter(([name]) => name.endsWith('.py')));
          return `export const runtimeFiles = () => (${JSON.stringify(sources)});`;
        },
      },
    },
    {
      name: 'lazy-require',
      transform: {
        filter: { id: /\.ts$/, code: 'createRequire(import.meta.url)' },
        handler: (code) => code.replaceAll('createRequire(import.meta.url)', 'requireLazily'),
      },
      generateBundle(_options, chunks) {
        for (const chunk of Object.values(chunks)) chunk.code = withPlainExports(withLazyBuiltIns(chunk.code));
      },
    },
  ],
  output: { dir: lib, format: 'cjs', dynamicImportInCjs: false, comments: false, chunkFileNames: '[name]-[hash].js' },
});

const programs = new Set([...commands, ...children].map(([name]) => `${name}.js`));
const runsProgram = output.find((chunk) => chunk.imports.some((name) => programs.has(name)));
if (runsProgram)
  throw new Error(`${runsProgram.fileName} imports a program's entry: ${runsProgram.imports.join(', ')}`);

write(path.join(root, 'dist/package.json'), '{ "type": "commonjs" }\n');
write(
  path.join(root, 'dist/THIRD-PARTY-LICENSES'),
  licensesOf(
    output.flatMap((chunk) => chunk.moduleIds),
    NATIVE_PACKAGES,
  ),
);
fs.copyFileSync(path.join(root, 'scripts/chunk-loader.cjs'), path.join(lib, 'loader.js'));
for (const [name] of commands) {
  write(path.join(bin, name), `#!/usr/bin/env node\nrequire('../lib/loader.js').load('./${name}.js');\n`, 0o755);
}
for (const [name] of children)
  write(path.join(lib, 'entries', `${name}.js`), `require('../loader.js').load('./${name}.js');\n`);

const { compile } = createRequire(import.meta.url)('./chunk-loader.cjs');

function cacheCode(names) {
  // Compile every function now. V8 refuses a cache made under other flags, so the flag goes back before saving.
  v8.setFlagsFromString('--no-lazy');
  const files = names.map((name) => path.join(lib, name));
  const scripts = files.map((file) => [file, compile(file, fs.readFileSync(file, 'utf8'))]);
  v8.setFlagsFromString('--lazy');
  for (const [file, script] of scripts) write(`${file}.cache`, script.createCachedData());
}

cacheCode(output.map(({ fileName }) => fileName));
// Data that must go wherever the commands go, as chunks.
const generated = {
  'demo-tree.js': `module.exports = ${JSON.stringify(filesIn(path.join(root, 'examples/demo')))};`,
  'agent-code.js': await packAgentCode(lib, output),
};
for (const [name, code] of Object.entries(generated)) write(path.join(lib, name), code);
cacheCode(Object.keys(generated));
console.log(`Bundled ${commands.map(([name]) => name).join(', ')} into dist/bin`);
