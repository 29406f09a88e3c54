import { type Context, renderText } from '@salt-ts/catalog/internal';
import { deepCopy, type Diagnostic, type Dict, SaltError, type Source, str, truthy } from '@salt-ts/core/internal';
import { compileStates } from '../compile-states.js';
import { fieldOf, saltenvOf } from '../graph/index.js';
import { isError, OfflineMinion } from '../offline/minion.js';
import type { MinionSettings, Project } from '../offline/types.js';
import type { Compiled, StateSource } from '../types.js';
import { accumulatorsOf, type FileInputs, type ManagedFile, templateVariables } from './managed-files.js';
import { type MinionData, type Recordings, ReusingRenderer, ReusingTree } from './reuse.js';

/** A revision, ready for any minion. */
export interface Stage {
  readonly project: Project;
  readonly source: StateSource;
  /** The digests of the tree's own modules, which decide what functions exist. */
  readonly modules: string;
  readonly recordings: Recordings | undefined;
}

/** One minion at one revision. */
export class Side {
  readonly inputs: FileInputs & MinionData;
  readonly accumulators: ReadonlyMap<string, Dict>;
  #renderer: ReusingRenderer | undefined;

  private constructor(
    readonly minion: OfflineMinion,
    readonly low: readonly Dict[],
    readonly errors: readonly Diagnostic[],
    data: MinionData,
    private readonly newRenderer: (data: MinionData) => ReusingRenderer,
  ) {
    this.inputs = { ...data, files: minion.project.files };
    this.accumulators = accumulatorsOf(low);
  }

  static async compile({ project, source, modules, recordings }: Stage, settings: MinionSettings): Promise<Side> {
    const minion = new OfflineMinion(project, settings);
    const base = minion.context();
    const { pillar, diagnostics } = await minion.pillar();
    const functions = `${modules}\0${settings.fixtures?.length ? settings.id : ''}`;
    const newRenderer = (data: MinionData): ReusingRenderer => new ReusingRenderer(base, data, functions, recordings);
    const renderer = newRenderer({ grains: settings.grains, pillar, opts: base.opts });
    const first = await compileStates(renderer.context, { source, tree: new ReusingTree(renderer) });
    const faults = [...diagnostics, ...first.diagnostics].filter(isError);
    const { low, errors } = faults.length === 0 ? { low: first.low, errors: [] } : await retry(minion, source, faults);
    return new Side(minion, low, errors, await dataOf(renderer.context), newRenderer);
  }

  /** The text of a file. Each template sees the pillar and grains as the SLS files left them. */
  async contentOf(chunk: Dict, file: ManagedFile): Promise<string> {
    const source = await this.sourceOf(file);
    const engine = chunk.get('template') ?? null;
    if (!truthy(engine)) return source.text;
    if (!this.#renderer || this.#renderer.changedData) this.#renderer = this.newRenderer(this.inputs);
    const { context } = this.#renderer;
    const variables = templateVariables(chunk, file, this.accumulators.get(file.path));
    const { saltenv, path } = 'served' in file ? file.served : { saltenv: saltenvOf(chunk), path: undefined };
    const key = `file\0${saltenv}\0${path}\0${fieldOf(chunk, '__id__')}`;
    return this.#renderer.render(key, [source.file, source.text, engine, variables], () =>
      renderText(context, source, str(engine), { saltenv, path, variables: deepCopy(variables) }),
    );
  }

  async sourceOf(file: ManagedFile): Promise<Source> {
    if ('text' in file) return { file: `the contents of ${file.path}`, text: file.text };
    const source = await this.inputs.files.readSource(file.served.path, file.served.saltenv);
    if (!source) throw new SaltError('source-not-found', `the file server has no ${file.url}`);
    return source;
  }
}

async function dataOf({ grains, pillar, opts }: Context): Promise<MinionData> {
  return { grains: await grains(), pillar: await pillar(), opts };
}

/** The faults may come from the stand-ins for host calls, which the minion itself can tell. */
async function retry(
  minion: OfflineMinion,
  source: StateSource,
  faults: readonly Diagnostic[],
): Promise<Pick<Compiled, 'low'> & { errors: readonly Diagnostic[] }> {
  const { low, diagnostics } = await minion.compile({ source });
  const errors = diagnostics.filter(isError);
  if (errors.length > 0 || low.length > 0) return { low, errors };
  return { low, errors: faults.map((one) => ({ ...one, help: 'a call that needs a host may lack its fixture' })) };
}
