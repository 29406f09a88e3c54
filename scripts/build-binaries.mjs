// Writes dist/binaries/: the single executable with its links, a .deb and an .rpm. Run the bundler first.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildExecutable } from './binaries/executable.mjs';
import { buildOsPackages } from './binaries/os-packages.mjs';
import { root } from './workspace.mjs';

const out = path.join(root, 'dist/binaries');
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'salt-ts-binaries-'));
process.umask(0o022);
try {
  fs.rmSync(out, { recursive: true, force: true });
  fs.mkdirSync(out, { recursive: true });
  buildOsPackages(out, work, await buildExecutable(out, work));
  console.log(`Wrote ${fs.readdirSync(out).join(', ')} into dist/binaries`);
} finally {
  fs.rmSync(work, { recursive: true });
}
