import { type Data, dict, isDict, type Plain, SaltError, toPlain } from '@salt-ts/core/internal';
import { type PlainRoots, type Roots as RootMap, rootsSetting } from '@salt-ts/fileserver/internal';
import { type PlainDiagnostic as Diagnostic, plainDiagnostic } from './lint/formats.js';
import { located } from './lint/findings.js';
import { lintProject } from './lint/lint.js';
import { isError, OfflineMinion } from './offline/minion.js';
import { findPillarExample, openProject } from './offline/project.js';
import { completeGrains } from './offline/systems.js';

export type { Diagnostic };

/** A list of folders, which is the environment `base`, or such a list for each environment. */
export type Roots = PlainRoots | Map<string, readonly string[]>;

export interface LintOptions {
  readonly fileRoots: Roots;
  readonly pillarRoots?: Roots | undefined;
}

export interface CompileOptions extends LintOptions {
  /** Grains that are not given are those of the nearest built-in system: Red Hat for its family, otherwise Debian. */
  readonly minion: { readonly id: string; readonly grains?: Readonly<Record<string, unknown>> | undefined };
  /** The SLS to compile. Without it, the top files decide. */
  readonly sls?: string | readonly string[] | undefined;
}

/** One state as `state.show_lowstate` prints it, with its arguments beside these keys. */
export interface State {
  state: string;
  fun: string;
  name: Plain;
  __id__: string;
  __sls__: string;
  __env__: string;
  [argument: string]: Plain;
}

export interface CompileResult {
  /** Sorted by `order`. Empty when a diagnostic is an error. */
  states: State[];
  diagnostics: Diagnostic[];
}

/** Compiles a tree for one minion, without a host. Faults in the tree are diagnostics; only bad options reject. */
export async function compile(options: CompileOptions): Promise<CompileResult> {
  const project = openProject(rootsOf(options));
  const { id, grains = {} } = options.minion ?? {};
  if (typeof id !== 'string' || id === '') throw new SaltError('usage', 'compile() needs minion.id');
  const given = isDict(grains) ? grains : dict(grains as Record<string, Data>);
  const minion = new OfflineMinion(project, { id, grains: completeGrains(id, given) });
  const names = typeof options.sls === 'string' ? options.sls.split(',').map((name) => name.trim()) : options.sls;
  const compiled = await minion.compile({ source: names ? { kind: 'sls', names } : { kind: 'top' } });
  const states = compiled.diagnostics.some(isError) ? [] : compiled.low.map((chunk) => toPlain(chunk) as State);
  return { states, diagnostics: compiled.diagnostics.map((one) => plainDiagnostic(located(one, project))) };
}

/** What `salt-ts lint` finds with no project file. Without `pillarRoots`, a formula's `pillar.example` is used. */
export async function lint(options: LintOptions): Promise<Diagnostic[]> {
  const roots = rootsOf(options);
  const pillarExample = options.pillarRoots === undefined ? findPillarExample(roots.fileRoots) : undefined;
  return (await lintProject(openProject({ ...roots, pillarExample }))).map(plainDiagnostic);
}

function rootsOf({ fileRoots, pillarRoots = [] }: LintOptions): { fileRoots: RootMap; pillarRoots: RootMap } {
  return { fileRoots: rootMap('fileRoots', fileRoots), pillarRoots: rootMap('pillarRoots', pillarRoots) };
}

function rootMap(option: string, given: Roots): RootMap {
  const roots: PlainRoots = given instanceof Map ? Object.fromEntries(given) : given;
  const lists: unknown[] = Array.isArray(roots) || typeof roots !== 'object' || !roots ? [roots] : Object.values(roots);
  if (!lists.every((list) => Array.isArray(list) && list.every((one) => typeof one === 'string'))) {
    throw new SaltError(
      'usage',
      `${option} must be a list of folders, or an object with such a list for each environment`,
    );
  }
  return rootsSetting(roots) as unknown as RootMap;
}
