import { isDeepStrictEqual } from 'node:util';
import type { Context, FileClient } from '@salt-ts/catalog/internal';
import { deepCopy, type Dict, type Source, type Value } from '@salt-ts/core/internal';
import { SlsTree } from '@salt-ts/fileserver/internal';
import { pipelineOf, type Rendered, type TemplatePlace } from '@salt-ts/renderer/internal';
import { identical } from './identical.js';
import { type Reads, WatchedDict } from './watched-dict.js';

/** Enough for two revisions on a few kinds of system. */
const KEPT_PER_KEY = 6;
const MOST_KEYS = 20_000;

interface FileRead {
  readonly ask: (files: FileClient) => Promise<unknown>;
  readonly answer: unknown;
}

interface Recording {
  readonly given: Value;
  readonly functions: string;
  readonly data: readonly Reads[];
  readonly files: readonly FileRead[];
  readonly result: unknown;
}

export interface MinionData {
  readonly grains: Dict;
  readonly pillar: Dict;
  readonly opts: Dict;
}

/** Past renders by name, the latest first. */
export type Recordings = Map<string, Recording[]>;

/**
 * Renders for one minion at one revision. It takes over an earlier result, of any minion or revision, only when
 * every grain, pillar key, option and file which that render read is the same here, and it changed none of them.
 */
export class ReusingRenderer {
  readonly context: Context;
  /** Whether a render has changed the grains, pillar or options. */
  changedData = false;
  readonly #data: readonly WatchedDict[];
  readonly #files: FileClient;
  #fileReads: FileRead[] | undefined;

  /** `functions` is equal wherever calls have the same answers. */
  constructor(
    base: Context,
    data: MinionData,
    private readonly functions: string,
    private readonly recordings: Recordings | undefined,
  ) {
    const watched = (dict: Dict): WatchedDict => WatchedDict.of(deepCopy(dict));
    const [grains, pillar, opts] = [watched(data.grains), watched(data.pillar), watched(data.opts)];
    this.#data = [grains, pillar, opts];
    this.#files = base.files;
    this.context = { ...base, opts, grains: async () => grains, pillar: async () => pillar, files: this.#watchFiles() };
  }

  /**
   * `given` is all that `run` depends on beside the context. Nobody may change it, or the result.
   * Without a `key`, nothing is taken over or kept.
   */
  async render<T>(key: string | undefined, given: Value, run: () => Promise<T>): Promise<T> {
    const kept = key === undefined ? [] : (this.recordings?.get(key) ?? []);
    for (const recording of kept) {
      if (this.#sameData(recording, given) && (await this.#sameFiles(recording))) return recording.result as T;
    }
    const files: FileRead[] = (this.#fileReads = []);
    for (const dict of this.#data) dict.watch();
    let result: T;
    let seen: ReturnType<WatchedDict['stop']>[];
    try {
      result = await run();
    } finally {
      this.#fileReads = undefined;
      seen = this.#data.map((dict) => dict.stop());
      this.changedData ||= seen.some(({ changed }) => changed);
    }
    if (key === undefined || !this.recordings || seen.some(({ changed }) => changed)) return result;
    if (this.recordings.size > MOST_KEYS) this.recordings.clear();
    const recording = { given, functions: this.functions, data: seen.map(({ reads }) => reads), files, result };
    const useful = kept.filter((one) => !this.#isForAnother(one)).slice(0, KEPT_PER_KEY - 1);
    this.recordings.set(key, [recording, ...useful]);
    return result;
  }

  /** Minions come one at a time, so a render that read an earlier one's id will not be wanted again. */
  #isForAnother({ data: [grains] }: Recording): boolean {
    return !!grains?.has('id') && grains.get('id') !== this.#data[0]?.get('id');
  }

  #sameData({ functions, data, given }: Recording, wanted: Value): boolean {
    if (functions !== this.functions) return false;
    return data.every((reads, at) => this.#data[at]?.agreesWith(reads)) && identical(given, wanted);
  }

  async #sameFiles({ files }: Recording): Promise<boolean> {
    for (const { ask, answer } of files) {
      if (!isDeepStrictEqual(await ask(this.#files).catch(() => Symbol('failed')), answer)) return false;
    }
    return true;
  }

  #watchFiles(): FileClient {
    const note = async <T>(ask: (files: FileClient) => Promise<T>): Promise<T> => {
      // A read that fails keeps this answer, which equals no other.
      const read: { ask: typeof ask; answer: unknown } = { ask, answer: Symbol('failed') };
      this.#fileReads?.push(read);
      const answer = await ask(this.#files);
      // A template gets a list as its own, and may change it.
      read.answer = Array.isArray(answer) || answer instanceof Map ? structuredClone(answer) : answer;
      return answer;
    };
    return {
      environments: () => note((files) => files.environments()),
      listFiles: (...args) => note((files) => files.listFiles(...args)),
      listDirs: (...args) => note((files) => files.listDirs(...args)),
      listEmptyDirs: (...args) => note((files) => files.listEmptyDirs(...args)),
      listSymlinks: (...args) => note((files) => files.listSymlinks(...args)),
      info: (...args) => note((files) => files.info(...args)),
      localPath: (...args) => note((files) => files.localPath(...args)),
      readSource: (...args) => note((files) => files.readSource(...args)),
    };
  }
}

export class ReusingTree extends SlsTree {
  constructor(private readonly renderer: ReusingRenderer) {
    super(renderer.context.files);
  }

  override render(context: Context, source: Source, place: TemplatePlace): Promise<Rendered> {
    const { saltenv, path = null, sls = null, variables = null, pipeline = null } = place;
    const given = [source.file, source.text, sls, variables, pipeline];
    // One `stateconf` SLS hands parameters to the next, outside its result.
    const { written } = pipelineOf(source, context.opts, place.pipeline);
    const key = written.includes('stateconf') ? undefined : `sls\0${saltenv}\0${path}`;
    return this.renderer.render(key, given, () => super.render(context, source, place));
  }
}
