import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { lstat, readdir, readlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { matchGlob, SaltError } from '@salt-ts/core/internal';

/** Whether a pattern matches a path or a folder above it. */
function covers([first, ...rest]: readonly string[], path: readonly string[]): boolean {
  if (first === undefined) return true;
  if (first === '**') return path.some((_, skipped) => covers(rest, path.slice(skipped)));
  return path[0] !== undefined && matchGlob(first.replace('[^', '[!'), path[0]) && covers(rest, path.slice(1));
}

/** Reads a .dockerignore, in which the last line that matches decides. */
export function ignoreRules(text: string): (path: string) => boolean {
  const lines = text.split('\n').map((line) => line.trim());
  const rules = lines
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => ({
      ignores: !line.startsWith('!'),
      pattern: posix
        .normalize(line.replace(/^!/, '').trim())
        .replace(/(^|\/)\*\*(?=[^/])/g, '$1**/*')
        .split('/')
        .filter(Boolean),
    }));
  return (path) => rules.findLast(({ pattern }) => covers(pattern, path.split('/')))?.ignores ?? false;
}

/** A folder as the tar stream that a build takes. */
export async function buildContext(folder: string, dockerfile = 'Dockerfile'): Promise<Readable> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SaltError('no-such-folder', `there is no folder ${folder} to build from`);
  }
  const ignoreFile = join(folder, '.dockerignore');
  const rules = existsSync(ignoreFile) ? readFileSync(ignoreFile, 'utf8') : '';
  const isIgnored = ignoreRules(`${rules}\n!${dockerfile}`);
  const archive = (await import('tar-stream')).pack();

  async function add(within: string): Promise<void> {
    for (const entry of (await readdir(join(folder, within))).sort()) {
      const [name, path] = [posix.join(within, entry), join(folder, within, entry)];
      const stats = await lstat(path);
      const header = { name, mode: stats.mode & 0o7777, mtime: stats.mtime };
      if (!isIgnored(name)) {
        if (stats.isFile()) await pipeline(createReadStream(path), archive.entry({ ...header, size: stats.size }));
        else if (stats.isDirectory()) archive.entry({ ...header, type: 'directory' });
        else if (stats.isSymbolicLink()) archive.entry({ ...header, type: 'symlink', linkname: await readlink(path) });
      }
      // A later rule may bring back something inside an ignored folder.
      if (stats.isDirectory()) await add(name);
    }
  }

  const stream = archive.pipe(new PassThrough());
  archive.on('error', (error) => stream.destroy(error));
  add('').then(
    () => archive.finalize(),
    (error: Error) => stream.destroy(error),
  );
  return stream;
}
