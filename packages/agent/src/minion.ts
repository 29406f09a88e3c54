import type { Context, FileClient, Job, MinionServices, PillarRequest } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { type Dict, type Logger } from '@salt-ts/core/internal';
import { builtInModules, collectGrains } from '@salt-ts/modules/internal';

/** Where a minion's files and pillar come from: its own disk, or a master. */
export interface Backend {
  /** A client for one job, which may keep what it has read. */
  files(): FileClient;
  compilePillar(minion: Minion, request: PillarRequest): Promise<Dict>;
  /** Called after the minion has read its grains again. */
  grainsRefreshed?(grains: Dict): Promise<void>;
  /** Called after the minion has replaced its pillar. */
  pillarRefreshed?(pillar: Dict): Promise<void>;
  readonly askMaster?: MinionServices['askMaster'];
}

/** A minion's grains, pillar and modules. Each is made when a function first needs it. */
export class Minion {
  readonly config: Config;
  readonly log: Logger;
  readonly modules: Pick<Context, 'functions' | 'states'>;
  readonly #backend: Backend;
  #grains: Promise<Dict> | undefined;
  #pillar: Promise<Dict> | undefined;

  constructor(config: Config, log: Logger, backend: Backend, known: { grains?: Dict; pillar?: Dict } = {}) {
    this.config = config;
    this.log = log;
    this.modules = builtInModules(functionFilter(config));
    this.#backend = backend;
    this.#grains = known.grains && Promise.resolve(known.grains);
    this.#pillar = known.pillar && Promise.resolve(known.pillar);
  }

  grains(): Promise<Dict> {
    return (this.#grains ??= collectGrains(this.config.opts));
  }

  pillar(): Promise<Dict> {
    return (this.#pillar ??= this.#compilePillar().catch((error: unknown) => {
      this.#pillar = undefined;
      throw error;
    }));
  }

  /** The old grains stay if the new ones cannot be read. */
  async refreshGrains(): Promise<void> {
    const grains = await collectGrains(this.config.opts);
    this.#grains = Promise.resolve(grains);
    await this.#backend.grainsRefreshed?.(grains);
  }

  async refreshPillar(): Promise<void> {
    const pillar = await this.#compilePillar();
    this.replacePillar(pillar);
    await this.#backend.pillarRefreshed?.(pillar);
  }

  replacePillar(pillar: Dict): void {
    this.#pillar = Promise.resolve(pillar);
  }

  context(job: Job): Context {
    return {
      ...this.modules,
      opts: this.config.opts,
      log: this.log,
      files: this.#backend.files(),
      caller: 'operator',
      job,
      grains: () => this.grains(),
      pillar: () => this.pillar(),
      minion: {
        compilePillar: (request) => this.#compilePillar(request),
        refreshGrains: () => this.refreshGrains(),
        refreshPillar: () => this.refreshPillar(),
        askMaster: this.#backend.askMaster,
      },
    };
  }

  #compilePillar(request: PillarRequest = {}): Promise<Dict> {
    return this.#backend.compilePillar(this, {
      saltenv: request.saltenv ?? this.config.optionalText('saltenv'),
      pillarenv: request.pillarenv ?? this.config.optionalText('pillarenv'),
      override: request.override,
    });
  }
}

function functionFilter(config: Config): (name: string) => boolean {
  const disabled = new Set([...config.texts('disable_modules'), ...config.texts('disable_functions')]);
  const only = new Set(config.texts('whitelist_modules'));
  return (name) => !disabled.has(name) && (only.size === 0 || name.includes('.') || only.has(name));
}
