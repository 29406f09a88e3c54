import type { Context, FileClient } from '@salt-ts/catalog/internal';
import {
  type Diagnostic,
  didYouMean,
  hasWildcard,
  matchGlob,
  once,
  type Source,
  type Span,
} from '@salt-ts/core/internal';
import type { Rendered, TemplatePlace } from '@salt-ts/renderer/internal';
import { ANY_ENVIRONMENT } from './roots.js';

export interface SlsFile {
  readonly name: string;
  readonly saltenv: string;
  /** Under the file root. */
  readonly path: string;
  readonly source: Source;
}

// A minion with no pillar top file never loads the renderers.
const loadRenderer = once(() => import('./render.js'));

/** Finds SLS files by name, for one compilation. An environment is listed only for a glob or a suggestion. */
export class SlsTree {
  readonly files: FileClient;
  readonly #names = new Map<string, Promise<string[]>>();
  readonly environments: () => Promise<string[]>;

  constructor(files: FileClient) {
    this.files = files;
    this.environments = once(() => files.environments());
  }

  async serves(saltenv: string): Promise<boolean> {
    const known = await this.environments();
    return saltenv === 'base' || known.includes(saltenv) || known.includes(ANY_ENVIRONMENT);
  }

  /** Every SLS name in an environment, sorted. */
  names(saltenv: string): Promise<string[]> {
    const names = this.#names.get(saltenv) ?? this.files.listFiles(saltenv).then(slsNames);
    this.#names.set(saltenv, names);
    return names;
  }

  /** The names that a glob matches. A plain name, or a glob that matches nothing, stands for itself. */
  async expand(pattern: string, saltenv: string): Promise<string[]> {
    const matched = hasWildcard(pattern) ? await this.matching(pattern, saltenv) : [];
    return matched.length > 0 ? matched : [pattern];
  }

  async matching(pattern: string, saltenv: string): Promise<string[]> {
    return (await this.names(saltenv)).filter((name) => matchGlob(pattern, name));
  }

  /** Dots are folders, and `a.sls` hides `a/init.sls`. */
  async read(name: string, saltenv: string): Promise<SlsFile | undefined> {
    const stem = name.split(/[./]/).filter(Boolean).join('/');
    if (stem === '' || /^[./]/.test(name)) return undefined;
    for (const path of [`${stem}.sls`, `${stem}/init.sls`]) {
      const source = await this.files.readSource(path, saltenv);
      if (source) return { name, saltenv, path, source };
    }
    return undefined;
  }

  async render(context: Context, source: Source, place: TemplatePlace): Promise<Rendered> {
    return (await loadRenderer()).renderAmong(this.files, context, source, place);
  }

  /** The error for a name that `read` did not find. */
  async missing(name: string, saltenv: string, span: Span | undefined): Promise<Diagnostic> {
    const message = `there is no SLS "${name}" in the environment "${saltenv}"`;
    return { severity: 'error', code: 'missing-sls', message, span, help: await this.#advice(name, saltenv) };
  }

  async #advice(name: string, saltenv: string): Promise<string | undefined> {
    const environments = await this.environments();
    if (!(await this.serves(saltenv))) {
      return didYouMean(saltenv, environments) ?? `the environments are: ${environments.join(', ')}`;
    }
    const names = await this.names(saltenv);
    const bare = name.replace(/\.sls$/, '').replaceAll('/', '.');
    if (bare !== name && names.includes(bare)) return `did you mean "${bare}"?`;
    if (names.includes(name)) return 'dots in a name stand for folders, so a file or folder cannot have one in its own';
    return didYouMean(name, names);
  }
}

/** The sorted SLS names among a list of paths. */
export function slsNames(paths: readonly string[]): string[] {
  const files = paths.filter((path) => path.endsWith('.sls'));
  return [...new Set(files.map((path) => path.replace(/(\/init)?\.sls$/, '').replaceAll('/', '.')))].sort();
}

/**
 * The full name that an `include` item stands for. One leading dot is the including file's folder, and each
 * further dot goes up one. Undefined when that leaves the tree.
 */
export function resolveRelative(name: string, from: Pick<SlsFile, 'name' | 'path'>): string | undefined {
  const rest = name.replace(/^\.+/, '');
  const levels = name.length - rest.length;
  if (levels === 0) return name;
  const parts = from.name.split('.');
  if (from.path.endsWith('/init.sls')) parts.push('init');
  return levels > parts.length ? undefined : [...parts.slice(0, -levels), rest].join('.');
}
