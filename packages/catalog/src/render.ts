import { once, type Source } from '@salt-ts/core/internal';
import type { Rendered, RenderOptions, TemplatePlace } from '@salt-ts/renderer/internal';
import { type Context, forgetFiles } from './context.js';
import { callFunction } from './functions.js';
import { decrypt } from './secrets/index.js';

/** What templates call most. */
const ONLY_READS =
  /^(?:(?:config|defaults|log|match|pillar|random|slsutil)\.|hashutil\.(?!base64_decodefile)|mine\.get$|network\.(?!mod_)|grains\.(?:get|item|filter_by)|cp\.(?:get_file_str|list_)|file\.(?:\w+_exists|basename|dirname|join)$|pkg\.version|user\.info$)/;

/** Whether a function may write a file that a later template reads. A tree's own may, whatever its name. */
function mayWrite({ functions }: Context, name: string): boolean {
  return !ONLY_READS.test(name) || functions.isOverlaid(name.slice(0, name.indexOf('.')));
}

const loadRenderers = once(() => import('./renderers.js'));

/** What runs a tree's Python. It is loaded only for a tree that has some. */
export const loadPython = once(() => import('./python.js'));

/** What the renderer needs to give a template this context's functions, files, grains and pillar. */
export async function renderOptions(context: Context, place: TemplatePlace): Promise<RenderOptions> {
  // A command that fails inside a template is the template's business, not the job's exit status.
  const inTemplate = once((): Context => ({ ...context, caller: 'template', job: { ...context.job } }));
  const { saltenv, path, sls, variables, pipeline, stateconfOverrides } = place;
  return {
    saltenv,
    path,
    sls,
    variables,
    pipeline,
    stateconfOverrides,
    opts: context.opts,
    claims: context.claims,
    grains: await context.grains(),
    pillar: await context.pillar(),
    host: {
      call(name, args, kwargs, site) {
        const calling = callFunction({ ...inTemplate(), site }, name, args, kwargs);
        return mayWrite(context, name) ? calling.finally(() => forgetFiles(context)) : calling;
      },
      hasFunction: async (name) => (await context.functions.find(name)) !== undefined,
      decrypt: context.offline ? undefined : (cipher, data, locate) => decrypt(context, cipher, data, locate),
      runPython: context.offline
        ? undefined
        : async (...request) =>
            (await loadPython()).renderPython(inTemplate(), ...request).finally(() => forgetFiles(context)),
      readTemplate: (path, saltenv) => context.files.readSource(path, saltenv),
    },
  };
}

/** Renders a source to data through its shebang's pipeline, or the default one. */
export async function renderData(context: Context, source: Source, place: TemplatePlace): Promise<Rendered> {
  const { renderPipeline } = await loadRenderers();
  return renderPipeline(source, await renderOptions(context, place));
}

/** Renders a source to text with the engine that a `template:` argument names. */
export async function renderText(
  context: Context,
  source: Source,
  engine: string,
  place: TemplatePlace,
): Promise<string> {
  const { renderTemplate } = await loadRenderers();
  return renderTemplate(source, engine, await renderOptions(context, place));
}
