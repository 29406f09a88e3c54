// Python's `os.path` on POSIX. Node's `path` differs on trailing slashes, absolute parts and bare names.

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function dirName(path: string): string {
  const head = path.slice(0, path.lastIndexOf('/') + 1);
  return head.replace(/(?<=[^/])\/+$/, '');
}

/** An absolute part discards those before it. */
export function joinPath(parts: readonly string[]): string {
  return parts.reduce((path, part) => {
    if (part.startsWith('/')) return part;
    return path === '' || path.endsWith('/') ? path + part : `${path}/${part}`;
  }, '');
}

export function normalizePath(path: string): string {
  const root = /^\/\/(?!\/)|^\//.exec(path)?.[0] ?? '';
  const kept: string[] = [];
  for (const part of path.split('/')) {
    if (part === '' || part === '.') continue;
    if (part !== '..' || kept.at(-1) === '..' || (kept.length === 0 && root === '')) kept.push(part);
    else kept.pop();
  }
  return root + kept.join('/') || '.';
}
