import { type Context, type FileClient, renderOptions } from '@salt-ts/catalog/internal';
import type { Source } from '@salt-ts/core/internal';
import { type Rendered, renderPipeline, type TemplatePlace } from '@salt-ts/renderer/internal';

/** Imports come from `files`, while the functions that a template calls keep the context's own `salt://`. */
export async function renderAmong(
  files: FileClient,
  context: Context,
  source: Source,
  place: TemplatePlace,
): Promise<Rendered> {
  const options = await renderOptions(context, place);
  const readTemplate = (path: string, saltenv: string): Promise<Source | undefined> => files.readSource(path, saltenv);
  return renderPipeline(source, { ...options, host: { ...options.host, readTemplate } });
}
