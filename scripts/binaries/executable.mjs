// Makes one executable of this Node and the bundle, with a link to it for each command.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { inject } from 'postject';
import { build } from 'rolldown';
import { manifest, root } from '../workspace.mjs';

const SEA_FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';

/** The files that loading a package really reads, by their paths under node_modules. That leaves out other systems' addons. */
function filesLoadedBy(name) {
  const trace = `const fs = require('fs'), read = fs.readFileSync, seen = [];
    fs.readFileSync = (file, ...rest) => (seen.push(String(file)), read(file, ...rest));
    require(process.argv[1]);
    console.log(JSON.stringify([...seen, ...Object.keys(require.cache)]));`;
  const loaded = JSON.parse(execFileSync(process.execPath, ['-e', trace, name], { cwd: root, encoding: 'utf8' }));
  return new Map(
    loaded.filter(fs.existsSync).flatMap((file) => {
      const [, home, owner, rest] = /^(.*\/node_modules\/)((?:@[^/]+\/)?[^/]+)\/(.*)$/.exec(file) ?? [];
      return home ? [rest, 'package.json'].map((one) => [`${owner}/${one}`, `${home}${owner}/${one}`]) : [];
    }),
  );
}

export async function buildExecutable(out, work) {
  const lib = path.join(root, 'dist/lib');
  const commands = fs.readdirSync(path.join(root, 'dist/bin'));
  const chunks = fs.readdirSync(lib).filter((name) => name !== 'entries' && name !== 'loader.js');
  const assets = Object.fromEntries(chunks.map((name) => [`lib/${name}`, path.join(lib, name)]));
  const natives = {};
  for (const name of Object.keys(manifest.dependencies)) {
    const hash = createHash('sha256');
    const files = {};
    for (const [file, real] of filesLoadedBy(name)) {
      assets[`native/${name}/${file}`] = real;
      files[file] = fs.statSync(real).size;
      hash.update(file).update(fs.readFileSync(real));
    }
    natives[name] = { hash: hash.digest('hex').slice(0, 16), files };
  }
  const entries = fs.readdirSync(path.join(lib, 'entries')).map((name) => path.basename(name, '.js'));
  const vendors = chunks.filter((name) => name.startsWith('vendor-'));
  assets['manifest.json'] = path.join(work, 'manifest.json');
  fs.writeFileSync(assets['manifest.json'], JSON.stringify({ commands, entries, vendors, natives }));

  const [main, output, config] = ['main.js', 'blob', 'sea.json'].map((name) => path.join(work, name));
  await build({
    input: path.join(import.meta.dirname, 'main.cjs'),
    platform: 'node',
    external: [/^node:/],
    output: { file: main, format: 'cjs' },
  });
  fs.writeFileSync(config, JSON.stringify({ main, output, assets, disableExperimentalSEAWarning: true }));
  execFileSync(process.execPath, ['--experimental-sea-config', config], { stdio: 'pipe' });

  const executable = path.join(out, 'salt-ts');
  fs.copyFileSync(process.execPath, executable);
  fs.chmodSync(executable, 0o755);
  await inject(executable, 'NODE_SEA_BLOB', fs.readFileSync(output), { sentinelFuse: SEA_FUSE });
  for (const name of commands) if (name !== 'salt-ts') fs.symlinkSync('salt-ts', path.join(out, name));
  return commands;
}
