import path from 'node:path';

const SCHEME = 'salt://';

export interface SaltUrl {
  /** Relative to the file root. */
  readonly path: string;
  readonly saltenv: string;
}

/** Splits `salt://path?saltenv=name`, or gives undefined for any other text. The URL's environment wins. */
export function parseSaltUrl(url: string, saltenv: string): SaltUrl | undefined {
  if (!url.startsWith(SCHEME)) return undefined;
  // `?env=` is an old spelling, which Salt drops without effect.
  const [, file = '', key, named] = /^(.*?)(?:\?(saltenv|env)=(.*))?$/s.exec(url.slice(SCHEME.length)) ?? [];
  return { path: tidy(file), saltenv: key === 'saltenv' && named ? named : saltenv };
}

/** Folds `a/../b` and `./a`, which trees build from `tpldir`. A leading `|` only marks a name as literal. */
function tidy(file: string): string {
  const normal = path.posix.normalize(file.replace(/^\|/, ''));
  return normal === '.' || normal === './' ? '' : normal;
}
