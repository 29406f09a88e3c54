import { satisfies, validRange } from '@renovatebot/pep440';
import { repr, SaltError } from '@salt-ts/core/internal';
import { operand } from '../host/operands.js';

export interface Requirement {
  readonly text: string;
  /** Absent for a path or URL that does not tell what it holds. */
  readonly name?: string;
  readonly specifier: string;
}

/** The one spelling of a project's name, by PEP 503. */
export function projectKey(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

export function parseRequirement(given: string): Requirement {
  const text = operand('Python package', given.trim());
  const [, wheel, version] = /(?:^|\/)([\w.]+)-([^-/]+)-[^/]+\.whl$/.exec(text) ?? [];
  if (wheel) return { text, name: wheel, specifier: `==${version}` };
  const linked = /[#&]egg=([\w.-]+)/.exec(text) ?? /^([\w.-]+)\s*(?:\[.*\])?\s*@/.exec(text);
  if (linked?.[1]) return { text, name: linked[1], specifier: '' };
  if (/^\.|\/|\.(?:zip|tgz|tar\.\w+)$/.test(text)) return { text, specifier: '' };
  const [, name, rest = ''] = /^([\w.-]+)\s*(?:\[[^\]]*\])?([^;]*)/.exec(text) ?? [];
  const specifier = rest.replace(/[\s()]/g, '');
  if (name && (specifier === '' || validRange(specifier))) return { text, name, specifier };
  const help = /^=[^=]/.test(specifier) ? 'one version is asked for with ==' : undefined;
  throw new SaltError('bad-requirement', `${repr(text)} is no Python requirement`, { help });
}

export function isMet({ specifier }: Requirement, version: string | undefined): boolean {
  return version !== undefined && (specifier === '' || satisfies(version, specifier, { prereleases: true }));
}

/** Commas separate packages, but also the parts of one package's specifier and its extras. */
export function splitRequirements(items: readonly string[]): string[] {
  return items.flatMap((item) => item.split(/,\s*(?![\s<>=!~]|[^[]*\])/)).filter(Boolean);
}
