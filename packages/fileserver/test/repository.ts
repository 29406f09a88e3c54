import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { program } from '../../../test/support/server-commands.mjs';

export const hasGit = program('git') !== undefined;

/** A new git repository, on the branch `master`. */
export function repository(folder: string) {
  fs.mkdirSync(folder, { recursive: true });
  const identity = ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'pipe' })
      .toString()
      .trim();
  git('init', '-q', '-b', 'master');
  function commit(files: Record<string, string | { link: string }>) {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(folder, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (typeof content === 'string') fs.writeFileSync(file, content);
      else fs.symlinkSync(content.link, file);
    }
    git('add', '-A');
    git('commit', '-q', '-m', 'change');
    return git('rev-parse', 'HEAD');
  }
  return { url: `file://${folder}`, folder, git, commit };
}
