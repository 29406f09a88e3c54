import { compileRegex, type Dict, matchGlob, str, truthy } from '@salt-ts/core/internal';

/** The options that decide which files under a root are served. */
export interface ServingRules {
  /** Whether a link may lead out of its root, and whether listings enter linked folders. */
  readonly followLinks: boolean;
  /** Whether links are left out of listings. */
  readonly hideLinks: boolean;
  isIgnored(file: string): boolean;
}

export function servingRules(opts: Dict): ServingRules {
  const patterns = (key: string): string[] => {
    const value = opts.get(key) ?? null;
    return truthy(value) ? (Array.isArray(value) ? value : [value]).map(str) : [];
  };
  const regexes = patterns('file_ignore_regex').map((pattern) => compileRegex(pattern));
  const globs = patterns('file_ignore_glob');
  return {
    followLinks: truthy(opts.get('fileserver_followsymlinks') ?? true),
    hideLinks: truthy(opts.get('fileserver_ignoresymlinks')),
    isIgnored: (file) => regexes.some((regex) => regex.search(file)) || globs.some((glob) => matchGlob(glob, file)),
  };
}

/** Whether a name passes a whitelist and a blacklist, whose items are names, globs or regular expressions. */
export function isListed(name: string, allowed: readonly string[], barred: readonly string[]): boolean {
  const fits = (pattern: string): boolean =>
    matchGlob(pattern, name) || (/^[^*?]/.test(pattern) && Boolean(compileRegex(pattern).fullmatch(name)));
  return (allowed.length === 0 || allowed.some(fits)) && !barred.some(fits);
}
