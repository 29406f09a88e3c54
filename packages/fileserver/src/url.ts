import { tidyPath } from './paths.js';

const SCHEME = 'salt://';

export interface SaltUrl {
  /** Relative to the file root. */
  readonly path: string;
  readonly saltenv: string;
}

/** Splits `salt://path?saltenv=name`, or gives undefined for any other text. The URL's environment wins. */
export function parseSaltUrl(url: string, saltenv: string): SaltUrl | undefined {
  if (!url.startsWith(SCHEME)) return undefined;
  if (!url.includes('?') && !url.includes('|')) return { path: tidyPath(url.slice(SCHEME.length)), saltenv };
  // `?env=` is an old spelling, which Salt drops without effect.
  const [, file = '', key, named] = /^(.*?)(?:\?(saltenv|env)=(.*))?$/s.exec(url.slice(SCHEME.length)) ?? [];
  // A leading `|` only marks the name as literal.
  return { path: tidyPath(file.replace(/^\|/, '')), saltenv: key === 'saltenv' && named ? named : saltenv };
}
