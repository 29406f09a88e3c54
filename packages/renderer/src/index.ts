import { dict, type Plain, SaltError, toPlain, toValue } from '@salt-ts/core/internal';
import { renderPipeline, renderTemplate } from './pipeline.js';
import type { RenderOptions } from './types.js';

type PlainObject = { readonly [key: string]: Plain };

/** All that a template can reach. */
export interface TemplateScope {
  /** The name to give the text in errors. */
  readonly file?: string;
  readonly variables?: PlainObject;
  readonly grains?: PlainObject;
  readonly pillar?: PlainObject;
  /** What `salt['module.function']` calls. */
  readonly functions?: { readonly [name: string]: (args: Plain[], kwargs: PlainObject) => Plain | Promise<Plain> };
  /** Gives the text of a file that the template imports or includes, or undefined when there is none. */
  readonly readFile?: (path: string) => string | undefined | Promise<string | undefined>;
}

/** Renders an SLS to data: by its shebang, or else as `jinja|yaml`. A fault throws a `SaltError` with its place. */
export async function renderData(text: string, scope: TemplateScope = {}): Promise<Plain> {
  return toPlain((await renderPipeline({ file: scope.file ?? 'template', text }, optionsFor(scope))).data);
}

/** Renders Jinja to text, as `template: jinja` does. */
export function renderText(text: string, scope: TemplateScope = {}): Promise<string> {
  return renderTemplate({ file: scope.file ?? 'template', text }, 'jinja', optionsFor(scope));
}

function optionsFor({ file, variables, grains, pillar, functions = {}, readFile }: TemplateScope): RenderOptions {
  const known = new Map(Object.entries(functions));
  return {
    saltenv: 'base',
    path: file,
    opts: dict(),
    variables: dict(variables),
    grains: dict(grains),
    pillar: dict(pillar),
    host: {
      hasFunction: async (name) => known.has(name),
      async call(name, args, kwargs) {
        const run = known.get(name);
        if (!run) throw new SaltError('unknown-function', `there is no function "${name}"`);
        return toValue(await run(args.map(toPlain), toPlain(kwargs) as PlainObject));
      },
      async readTemplate(path) {
        const text = await readFile?.(path);
        return text === undefined ? undefined : { file: path, text };
      },
    },
  };
}
