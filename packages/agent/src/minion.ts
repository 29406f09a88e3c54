import {
  type Context,
  type FileClient,
  type Job,
  type MinionServices,
  newJob,
  type PillarRequest,
} from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { type Dict, learnSecrets, type Logger, truthy, type Value } from '@salt-ts/core/internal';
import { builtInModules, collectGrains, followPlugins } from '@salt-ts/modules/internal';

/** Where a minion's files and pillar come from: its own disk, or a master. */
export interface Backend {
  /** A client for one job, which may keep what it has read. */
  files(log: Logger): FileClient;
  compilePillar(minion: Minion, request: PillarRequest): Promise<Dict>;
  /** Called after the minion has read its grains again. */
  grainsRefreshed?(grains: Dict): Promise<void>;
  /** The pillar that the minion keeps as its own: the one it starts with, or a replacement. */
  ownPillar(minion: Minion, request: PillarRequest, which: 'current' | 'fresh'): Promise<Dict>;
  /** The master's settings that steer a state run. */
  stateOptions?(): Promise<Dict>;
  readonly askDaemon?: MinionServices['askDaemon'];
  readonly askMaster?: MinionServices['askMaster'];
}

/** A minion's grains, pillar and modules. Each is made when a function first needs it. */
export class Minion {
  readonly config: Config;
  readonly log: Logger;
  readonly modules: Pick<Context, 'functions' | 'states'>;
  /** The pillar if it is at hand, for work that must not wait for the master. */
  knownPillar: Dict | undefined;
  /** Takes up the plug-ins, and any change in the tree's synced modules. */
  readonly reloadModules: (anyway?: boolean) => Promise<void>;
  /** Told of each state that this minion runs. */
  onProgress: Context['onProgress'];
  readonly #backend: Backend;
  #grains: Promise<Dict> | undefined;
  #pillar: Promise<Dict> | undefined;
  #grainsRefresh: Promise<unknown> = Promise.resolve();
  #pillarRefreshes = 0;
  #pillarTurn = 0;

  constructor(config: Config, log: Logger, backend: Backend, grains?: Dict, fixedModules?: Minion['modules']) {
    this.config = config;
    this.log = log;
    this.modules = fixedModules ?? builtInModules(functionFilter(config));
    this.reloadModules = fixedModules
      ? async () => {}
      : followPlugins(config.opts, this.modules, () => this.#contextForLoading());
    this.#backend = backend;
    this.#grains = grains && Promise.resolve(grains);
  }

  grains(): Promise<Dict> {
    return (this.#grains ??= collectGrains(this.config.opts, this.log));
  }

  pillar(): Promise<Dict> {
    return (this.#pillar ??= this.#ownPillar('current').then(
      (pillar) => (this.knownPillar ??= pillar),
      (error: unknown) => {
        this.#pillar = undefined;
        throw error;
      },
    ));
  }

  /** The old grains stay if the new ones cannot be read. */
  async refreshGrains(): Promise<void> {
    // One at a time, so that a slow reading cannot replace a later one.
    const reading = this.#grainsRefresh.then(async () => {
      this.config.opts.set('grains', (await this.config.reread()).dict('grains'));
      this.#grains = Promise.resolve(await collectGrains(this.config.opts, this.log));
    });
    this.#grainsRefresh = reading.catch(() => {});
    await reading;
    await this.#backend.grainsRefreshed?.(await this.grains());
  }

  async refreshPillar(): Promise<void> {
    const turn = ++this.#pillarRefreshes;
    const pillar = await this.#ownPillar('fresh');
    // A slow compile must not replace the result of a later one.
    if (turn < this.#pillarTurn) return;
    this.#pillarTurn = turn;
    this.knownPillar = pillar;
    this.#pillar = Promise.resolve(pillar);
  }

  /** What the function `fun` runs in. */
  async context(job: Job, fun: string): Promise<Context> {
    await this.reloadModules();
    const steering = fun.startsWith('state.') ? await this.#backend.stateOptions?.() : undefined;
    const ownGrains = new Map<Value, Value | undefined>();
    return {
      functions: this.modules.functions,
      states: this.modules.states,
      opts: steering ? steered(this.config.opts, steering) : this.config.opts,
      log: this.log,
      files: this.#backend.files(this.log),
      caller: 'operator',
      job,
      onProgress: this.onProgress,
      grains: () => (ownGrains.size === 0 ? this.grains() : this.grains().then((all) => overlaid(all, ownGrains))),
      pillar: () => this.pillar(),
      minion: {
        compilePillar: (request) => this.#backend.compilePillar(this, this.#withEnvironments(request)).then(learned),
        refreshGrains: (stored) => {
          for (const [key, value] of stored ?? []) ownGrains.set(key, value);
          return this.refreshGrains();
        },
        refreshPillar: () => this.refreshPillar(),
        reloadModules: this.reloadModules,
        askDaemon: this.#backend.askDaemon,
        askMaster: this.#backend.askMaster,
      },
    };
  }

  /** A pillar file may be what loads a module, and then the module cannot wait for the pillar. */
  async #contextForLoading(): Promise<Context> {
    const pillar = async (): Promise<Dict> => this.knownPillar ?? (this.#pillar ? new Map() : this.pillar());
    return { ...(await this.context(newJob(''), '')), pillar };
  }

  #ownPillar(which: 'current' | 'fresh'): Promise<Dict> {
    return this.#backend.ownPillar(this, this.#withEnvironments(), which).then(learned);
  }

  #withEnvironments({ saltenv, pillarenv, override }: PillarRequest = {}): PillarRequest {
    return {
      saltenv: saltenv ?? this.config.optionalText('saltenv'),
      pillarenv: pillarenv ?? this.config.optionalText('pillarenv'),
      override,
    };
  }
}

function overlaid(grains: Dict, changes: ReadonlyMap<Value, Value | undefined>): Dict {
  return new Map(
    [...new Map([...grains, ...changes])].filter((entry): entry is [Value, Value] => entry[1] !== undefined),
  );
}

function learned(pillar: Dict): Dict {
  learnSecrets(pillar);
  return pillar;
}

function functionFilter(config: Config): (name: string) => boolean {
  const disabled = new Set([...config.texts('disable_modules'), ...config.texts('disable_functions')]);
  const only = new Set(config.texts('whitelist_modules'));
  return (name) => !disabled.has(name) && (only.size === 0 || name.includes('.') || only.has(name));
}

/** The master decides, except that either side may switch these on. */
const EITHER_SIDE = new Set<Value>(['failhard', 'state_events', 'state_aggregate']);

function steered(own: Dict, masters: Dict): Dict {
  return new Map([...own, ...[...masters].filter(([key, value]) => !EITHER_SIDE.has(key) || truthy(value))]);
}
