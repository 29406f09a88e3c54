import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder for the current test that holds only these files, as a function that gives paths in it. */
export function folder(files: Record<string, string | Uint8Array> = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'salt-ts-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const at = (name = '') => path.join(root, name);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
  return at;
}
