import { readdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, isAbsolute, join, normalize } from 'node:path';
import type { Args, Context, cpTransferSpecs } from '@salt-ts/catalog/internal';
import { matchGlob, SaltError } from '@salt-ts/core/internal';
import { fileChunks } from '../host/atomic-write.js';
import { isDirectory, isFile } from '../file/paths.js';
import { masterOf } from '../saltutil/minion-services.js';

type Specs = typeof cpTransferSpecs;

export async function push(context: Context, args: Args<Specs['push']['params']>): Promise<boolean> {
  if (!isAbsolute(args.path) || !isFile(args.path)) {
    context.log.error(`cannot push ${args.path}: it is not the absolute path of a file`);
    return false;
  }
  const source = args.keep_symlinks ? args.path : realpathSync(args.path);
  const path = normalize(args.upload_path ?? source).replace(/^\/+/, '');
  const ask = masterOf(context);
  let offset = 0;
  try {
    for (const data of fileChunks(source)) {
      await ask('files.upload', { path, offset, data, last: false });
      offset += data.length;
    }
    await ask('files.upload', { path, offset, data: new Uint8Array(), last: true });
  } catch (error) {
    if (!(error instanceof SaltError)) throw error;
    context.log.error(`cannot push ${args.path}: ${error.message}`);
    return false;
  }
  if (args.remove_source) rmSync(source);
  return true;
}

export async function pushFolder(context: Context, args: Args<Specs['push_dir']['params']>): Promise<boolean> {
  const plain = { keep_symlinks: false, remove_source: false };
  if (!isAbsolute(args.path) || !isDirectory(args.path)) return push(context, { ...plain, ...args });
  const folder = realpathSync(args.path);
  for (const name of namesBelow(folder).sort()) {
    const path = join(folder, name);
    if (!isFile(path) || !matchGlob(args.glob ?? '*', basename(name))) continue;
    const upload_path = args.upload_path && join(args.upload_path, name);
    if (!(await push(context, { ...plain, path, upload_path }))) return false;
  }
  return true;
}

/** Links to folders are not entered: they may lead out of the folder, or round in a loop. */
function namesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? namesBelow(join(folder, entry.name)).map((name) => join(entry.name, name)) : [entry.name],
  );
}
