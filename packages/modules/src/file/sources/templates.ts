import { readFileSync } from 'node:fs';
import { type Context, renderText, type Spec, type StateContext } from '@salt-ts/catalog/internal';
import { decodeSource, type Dict, SaltError, type Source, str, truthy, type Value } from '@salt-ts/core/internal';
import { redactUrl } from '../../host/http-client.js';
import { toText } from '../text.js';
import { chooseOrigin, type Origin } from './origin.js';
import { GLOBAL_ARGUMENTS } from '@salt-ts/state-compiler/internal';

interface Template {
  readonly source: Source;
  /** A byte-order mark is no part of the template, but is part of the result, unless the template is a program. */
  readonly mark: string;
}

interface Variables {
  readonly defaults?: Dict | undefined;
  readonly context?: Dict | undefined;
}

interface TextSources extends Variables {
  readonly source: string | null;
  readonly source_hash: string | null;
  readonly sources: readonly string[] | undefined;
  readonly source_hashes: readonly Value[] | undefined;
  readonly template: string | null;
}

export function templateVariables({ defaults, context }: Variables, onto: Dict = new Map()): Dict {
  const add = (value: Value, name: Value): unknown => onto.set(name, value);
  defaults?.forEach(add);
  context?.forEach(add);
  return onto;
}

/** The arguments of a state that its spec does not declare. */
export function undeclaredArguments(low: Dict, { params }: Spec): Dict {
  const found: Dict = new Map();
  low.forEach((value, key) => {
    if (typeof key !== 'string' || Object.hasOwn(params, key) || GLOBAL_ARGUMENTS.has(key)) return;
    if (!key.startsWith('__') && key !== 'state' && key !== 'fun') found.set(key, value);
  });
  return found;
}

export async function renderOrigin(context: Context, origin: Origin, engine: string, variables: Dict): Promise<string> {
  const { source, mark } = readTemplate(context, origin, await origin.fetch());
  const text = await renderText(context, source, engine, { saltenv: origin.saltenv, path: origin.rootPath, variables });
  return engine === 'py' ? text : mark + text;
}

/** A template on the file server is read once, until the job changes the host. Nothing says when a local one changes. */
function readTemplate({ job }: Context, { url, rootPath }: Origin, file: string): Template {
  const kept = job.readings.get(file) as Template | undefined;
  if (kept) return kept;
  const bytes = readFileSync(file);
  const mark = bytes.toString('latin1', 0, 3) === '\xef\xbb\xbf' ? '\ufeff' : '';
  const template = { source: decodeSource(rootPath ?? redactUrl(url), bytes), mark };
  if (rootPath !== undefined) job.readings.set(file, template);
  return template;
}

/** The text of an origin, rendered if there is an engine. */
export async function textOf(
  context: Context,
  origin: Origin,
  args: Variables & { template: string | null },
): Promise<string> {
  if (args.template === null) return toText(readFileSync(await origin.fetch()));
  return renderOrigin(context, origin, args.template, templateVariables(args));
}

/** The text of each source that an editing state names. */
export async function textFromSources(context: StateContext, args: TextSources): Promise<string[]> {
  if (args.source !== null && args.sources)
    throw new SaltError('conflicting-arguments', 'give only one of source, sources');
  const [urls, hashes] =
    args.source === null ? [args.sources ?? [], args.source_hashes ?? []] : [[args.source], [args.source_hash]];
  const texts: string[] = [];
  for (const [index, url] of urls.entries()) {
    const source_hash = truthy(hashes[index]) ? str(hashes[index] ?? null) : null;
    const origin = await chooseOrigin(context, url, context.saltenv, {
      source_hash,
      skip_verify: source_hash === null,
    });
    texts.push((await textOf(context, origin, args)).replace(/^\ufeff/, ''));
  }
  return texts;
}
