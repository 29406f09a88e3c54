import { type Context, type FileClient, newJob, Registry } from '@salt-ts/catalog/internal';
import { deepCopy, type Diagnostic, type Dict, loggerFrom, once } from '@salt-ts/core/internal';
import { type TracedPillar, tracePillar } from '@salt-ts/pillar/internal';
import { compileStates } from '../compile-states.js';
import type { Compiled, CompileRequest } from '../types.js';
import { OfflineFunctions } from './functions.js';
import { KnownNames } from './names.js';
import { anyValue, likelyValue, type StandIn } from './stand-ins.js';
import type { MinionSettings, Project } from './types.js';

const SILENT = loggerFrom(() => {});

const knownFunctions = new WeakMap<FileClient, KnownNames>();

/** A minion that exists only as settings. Nothing that it renders can reach this machine. */
export class OfflineMinion {
  /** Rendered once, with its faults and the origin of each key. */
  readonly pillar: () => Promise<TracedPillar> = once(() => this.#renderPillar());
  /** The same minion with other stand-ins. A fault that the two do not share comes from a stand-in. */
  readonly double: () => OfflineMinion = once(() => new OfflineMinion(this.project, this.settings, anyValue));
  readonly #functions: OfflineFunctions;

  constructor(
    readonly project: Project,
    readonly settings: MinionSettings,
    standIn: StandIn = likelyValue,
  ) {
    const known = knownFunctions.get(project.files) ?? new KnownNames('functions', project.files);
    knownFunctions.set(project.files, known);
    this.#functions = new OfflineFunctions(known, [...(settings.fixtures ?? []), ...(project.fixtures ?? [])], standIn);
  }

  /** A warning for each call so far that needed a host and had no fixture. */
  get hostCalls(): readonly Diagnostic[] {
    return this.#functions.unanswered;
  }

  /** For one run: templates may change its grains and pillar, which are copies. */
  context(): Context {
    const { id, grains, saltenv, pillarenv } = this.settings;
    const opts: Dict = new Map(this.project.opts).set('id', id);
    if (saltenv !== undefined) opts.set('saltenv', saltenv);
    if (pillarenv !== undefined) opts.set('pillarenv', pillarenv);
    return {
      opts,
      log: SILENT,
      files: this.project.files,
      functions: this.#functions,
      states: new Registry([]),
      caller: 'template',
      offline: true,
      job: newJob(''),
      grains: once(async () => deepCopy(grains)),
      pillar: once(async () => deepCopy((await this.pillar()).pillar)),
    };
  }

  /** As `compileStates`, with the pillar's faults and the host calls among the diagnostics. */
  async compile(request: CompileRequest): Promise<Compiled> {
    const own = await this.#compile(request);
    if (this.hostCalls.length === 0) return own;
    const other = own.diagnostics.some(isError) ? await this.double().#compile(request) : own;
    const shared = new Set(other.diagnostics.map(identityOf));
    const faults = own.diagnostics.filter((one) => shared.has(identityOf(one)));
    const calls = new Map(this.hostCalls.map((one) => [identityOf(one), one]));
    return { ...(other.low.length > own.low.length ? other : own), diagnostics: [...faults, ...calls.values()] };
  }

  async #compile(request: CompileRequest): Promise<Compiled> {
    const { diagnostics } = await this.pillar();
    const compiled = await compileStates(this.context(), request);
    return diagnostics.length === 0
      ? compiled
      : { ...compiled, diagnostics: [...diagnostics, ...compiled.diagnostics] };
  }

  #renderPillar(): Promise<TracedPillar> {
    const { id, grains, pillar } = this.settings;
    const { opts, functions, states, log, files } = this.context();
    const scope = { id, grains: deepCopy(grains), opts, functions, states, log, files, offline: true };
    return tracePillar({ ...scope, pillarFiles: this.project.pillarFiles }, { override: pillar && deepCopy(pillar) });
  }
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === 'error';
}

/** Equal for two reports of one fault. */
export function identityOf({ code, message, span }: Diagnostic): string {
  return `${code}\0${span?.source.file}\0${span?.start}\0${message}`;
}
