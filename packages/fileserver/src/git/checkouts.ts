import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, realpath, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside } from '../paths.js';

export type Git = (args: readonly string[], env?: Record<string, string>) => Promise<string>;

/** A reader may still be at work in a commit that an update has replaced. */
const KEEP_MS = 3_600_000;

/**
 * Writes a commit's files to `<folder>/<commit>`, which appears whole and then never changes.
 * Gives the links that were left out, because they lead to nothing inside the commit.
 */
export async function checkOut(git: Git, folder: string, commit: string): Promise<string[]> {
  const staging = await realpath(await mkdtemp(join(folder, 'new-')));
  try {
    // No link can name this folder, so none that is inside now will be outside after the move.
    const tree = await mkdtemp(join(staging, 'tree-'));
    const env = { GIT_INDEX_FILE: join(staging, 'index'), GIT_WORK_TREE: tree };
    await git(['-c', 'core.symlinks=true', 'read-tree', '--reset', '-u', commit], env);
    const entries = (await git(['ls-tree', '-r', '-z', commit])).split('\0');
    const links = entries.filter((one) => one.startsWith('120000 ')).map((one) => one.slice(one.indexOf('\t') + 1));
    const targets = await Promise.all(links.map((link) => realpath(join(tree, link)).catch(() => undefined)));
    const strays = links.filter((_, index) => !isInside(tree, targets[index] ?? '/'));
    // This fails for a name that is not UTF-8, and so the commit is not served with such a link unchecked.
    for (const link of strays) await rm(join(tree, link));
    await rename(tree, join(folder, commit)).catch((error: unknown) => {
      if (!existsSync(join(folder, commit))) throw error;
    });
    return strays;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** Removes the checkouts that have been out of use for a while. */
export async function pruneCheckouts(folder: string, inUse: ReadonlySet<string>): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    const now = new Date();
    if (inUse.has(name)) await utimes(path, now, now);
    else if (now.getTime() - ((await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity) > KEEP_MS) {
      // Moved first, so that no reader finds half of it.
      const bin = await mkdtemp(join(folder, 'old-'));
      await rename(path, join(bin, name));
      await rm(bin, { recursive: true, force: true });
    }
  }
}
