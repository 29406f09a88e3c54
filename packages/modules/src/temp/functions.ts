import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { type Args, implementFunctions, tempFunctionSpecs as specs } from '@salt-ts/catalog/internal';

function created({ prefix, suffix, parent }: Args<typeof specs.dir.params>, create: (path: string) => void): string {
  const path = resolve(parent ?? tmpdir(), prefix + randomBytes(6).toString('hex') + suffix);
  create(path);
  return path;
}

export default implementFunctions(specs, {
  dir: (_context, args) => created(args, (path) => mkdirSync(path, 0o700)),
  file: (_context, args) => created(args, (path) => writeFileSync(path, '', { flag: 'wx', mode: 0o600 })),
});
