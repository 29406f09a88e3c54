import path from 'node:path';

/** Whether a path that came from outside stays under whatever root it is joined to. */
export function isSafePath(relative: string): boolean {
  return !relative.startsWith('/') && !relative.includes('\0') && !relative.split(/[/\\]/).includes('..');
}

/** The one way to put an outside path under a root. Undefined when it is absolute, or holds `..` or NUL. */
export function joinUnder(root: string, relative: string): string | undefined {
  return isSafePath(relative) ? path.join(root, relative) : undefined;
}

/** The one spelling of a path under a root: no `.` parts, and no slash that leads, trails or repeats. */
export function tidyPath(relative: string): string {
  if (!/(?:^|\/)\.?(?:\/|$)/.test(relative)) return relative;
  return relative
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}

/** Whether `file` is `root` or lies below it. Links are not resolved. */
export function isInside(root: string, file: string): boolean {
  const relative = path.relative(root, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}
