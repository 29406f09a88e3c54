import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { type Context, renderOptions, renderText } from '@salt-ts/catalog/internal';
import {
  deepCopy,
  type Diagnostic,
  diagnosticsOf,
  SaltError,
  type Source,
  str,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import { isInside, type Roots, slsNames } from '@salt-ts/fileserver/internal';
import { pipelineOf, renderPipeline } from '@salt-ts/renderer/internal';
import { argumentYaml, secretsOf } from '../diff/arguments.js';
import { accumulatorsOf, managedFiles, templateVariables } from '../diff/managed-files.js';
import { NO_MASK } from '../diff/secrets.js';
import { selectStates } from '../diff/selection.js';
import { fieldOf } from '../graph/index.js';
import { isError } from '../offline/minion.js';
import { readSourceFile } from '../offline/settings-node.js';
import type { Compiled } from '../types.js';
import { type Answer, type Inquiry, remarksOf } from './subject.js';

interface Located {
  readonly source: Source;
  readonly saltenv: string;
  /** Under its root. */
  readonly path: string;
  readonly isPillar: boolean;
}

interface Work {
  readonly stages: { readonly name: string; readonly title: string; readonly data: Value }[];
  readonly diagnostics: Diagnostic[];
  compiled?: Compiled;
}

/** What each renderer makes of a file. A fault ends the list, and leaves the stages before it. */
export async function renderStages(inquiry: Inquiry, file: string, only: string | undefined): Promise<Answer> {
  const { minion } = inquiry;
  const located = locate(inquiry, file);
  const work: Work = { stages: [], diagnostics: [] };
  try {
    const isSls = located.isPillar || located.path.endsWith('.sls');
    await (isSls ? pipelineStages(inquiry, located, work, only) : templateStages(inquiry, located, work));
  } catch (error) {
    work.diagnostics.push(...diagnosticsOf(error));
  }
  const { pillar, diagnostics } = await minion.pillar();
  const secrets = secretsOf({ pillar, low: work.compiled?.low ?? [] });
  if (located.isPillar) secrets.learn(work.stages.map(({ data }) => data));
  const masker = inquiry.showSecrets ? NO_MASK : secrets;
  const shown = work.stages.filter(({ name }) => only === undefined || name === only);
  const found = !work.diagnostics.some(isError);
  if (found && only !== undefined && shown.length === 0) {
    const help = `its stages are ${[...new Set(work.stages.map(({ name }) => name))].join(', ') || 'none'}`;
    throw new SaltError('usage', `${file} has no stage "${only}"`, { help });
  }
  const lines = shown.flatMap(({ title, data }) => {
    const text = typeof data === 'string' ? masker.mask(data) : argumentYaml(masker.maskValue(data));
    return [...(only !== undefined && shown.length === 1 ? [] : [`# ---- ${title} ----`]), text.replace(/\n$/, '')];
  });
  const all = [...(located.isPillar ? [] : diagnostics), ...minion.hostCalls, ...work.diagnostics];
  return { lines, found, remarks: remarksOf(all, masker) };
}

function isSameFile(a: Source, b: Source): boolean {
  return existsSync(a.file) && realpathSync(a.file) === realpathSync(b.file);
}

function locate({ minion: { project, settings } }: Inquiry, file: string): Located {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new SaltError('usage', `there is no file ${file}`);
  const real = path.join(realpathSync(path.dirname(file)), path.basename(file));
  const source = readSourceFile(path.resolve(file));
  if (source.file === project.pillarExample?.file)
    return { source, saltenv: 'base', path: 'example.sls', isPillar: true };
  const within = (roots: Roots, isPillar: boolean, wanted: string | undefined): Located[] =>
    [...roots].flatMap(([saltenv, folders]) =>
      folders
        .filter((folder) => (wanted ?? saltenv) === saltenv && statSync(folder, { throwIfNoEntry: false }))
        .map((folder) => realpathSync(folder))
        .filter((folder) => isInside(folder, real))
        .map((folder) => ({ source, saltenv, path: path.relative(folder, real), isPillar })),
    );
  // One root may lie inside another, and then the nearer one serves the file.
  const [nearest] = [
    ...within(project.pillarRoots, true, settings.pillarenv),
    ...within(project.fileRoots, false, settings.saltenv),
  ].sort((a, b) => a.path.length - b.path.length);
  if (nearest) return nearest;
  throw new SaltError('usage', `${file} is in none of the project's roots`, {
    help: 'name its root with --tree or --pillar-root',
  });
}

async function pipelineStages(
  { minion }: Inquiry,
  located: Located,
  work: Work,
  only: string | undefined,
): Promise<void> {
  const { saltenv, path: under, isPillar } = located;
  const isTop = under === str(minion.project.opts.get('state_top') ?? 'top.sls');
  const [sls] = isTop ? [] : slsNames([under]);
  const files = isPillar ? minion.project.pillarFiles : minion.project.files;
  // As served, it has no renderer that needs a private key.
  const served = await files.readSource(under, saltenv);
  const source = served && isSameFile(served, located.source) ? served : located.source;
  const { written, shebang } = pipelineOf(source, minion.project.opts);
  const renderers = written.split('|');
  // A stage is what the pipeline gives when it is cut off there.
  for (const [at, renderer] of renderers.entries()) {
    const pipeline = renderers.slice(0, at + 1).join('|');
    const context: Context = { ...minion.context(), ...(isPillar && { pillar: async () => new Map() }) };
    const options = await renderOptions(context, { saltenv, path: under, sls, pipeline });
    const host = { ...options.host, readTemplate: (name: string, within: string) => files.readSource(name, within) };
    const cut = shebang ? `#!${pipeline}`.padEnd(shebang.end) : '';
    const { data } = await renderPipeline(
      { ...source, text: cut + source.text.slice(cut.length) },
      { ...options, host },
    );
    const [name = ''] = renderer.trim().split(' ');
    const restored =
      shebang && typeof data === 'string' && data.startsWith(cut) ? `#!${written}` + data.slice(cut.length) : data;
    work.stages.push({ name, title: name, data: restored });
    if (name === only) return;
  }
  if (isPillar || sls === undefined || (only ?? 'states') !== 'states') return;
  work.compiled = await minion.compile({ source: { kind: 'sls', names: [sls] }, saltenv });
  // Alone, an SLS may lack what its `extend` names.
  if (work.compiled.diagnostics.some(isError)) {
    const whole = await minion.compile({ source: await selectStates(minion.project, []) });
    if (whole.low.length > 0 && whole.sls.some(({ name }) => name === sls)) work.compiled = whole;
  }
  work.diagnostics.push(...work.compiled.diagnostics);
  const own = work.compiled.low.filter((chunk) => fieldOf(chunk, '__sls__') === sls);
  if (!work.diagnostics.some(isError)) work.stages.push({ name: 'states', title: 'states', data: own });
}

/** Once for each state that uses the template, with that state's context. With no such state, once without any. */
async function templateStages(
  { minion, sls }: Inquiry,
  { source, saltenv, path: under }: Located,
  work: Work,
): Promise<void> {
  const { low } = (work.compiled = await minion.compile({ source: await selectStates(minion.project, sls) }));
  work.diagnostics.push(...work.compiled.diagnostics);
  const { files, grains, pillar } = minion.context();
  const inputs = { files, grains: await grains(), pillar: await pillar() };
  const accumulators = accumulatorsOf(low);
  for (const chunk of low) {
    for (const file of await managedFiles(chunk, inputs).catch(() => [])) {
      if (!('served' in file) || file.served.path !== under || file.served.saltenv !== saltenv) continue;
      const engine = truthy(chunk.get('template')) ? fieldOf(chunk, 'template') : undefined;
      const variables = deepCopy(templateVariables(chunk, file, accumulators.get(file.path)));
      const data = engine
        ? await renderText(minion.context(), source, engine, { saltenv, path: under, variables })
        : source.text;
      const name = engine ?? 'copy';
      work.stages.push({ name, title: `${name}, for ${fieldOf(chunk, '__id__')}: ${file.path}`, data });
    }
  }
  if (work.stages.length > 0) return;
  const data = await renderText(minion.context(), source, 'jinja', { saltenv, path: under });
  work.stages.push({ name: 'jinja', title: 'jinja, with no state to give it a context', data });
}
