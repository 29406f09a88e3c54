import { type Dict, type MaybePromise, SaltError, type Source, str, type Value } from '@salt-ts/core/internal';
import { LIMITS, limitError } from '../limits.js';
import { Undefined } from '../objects/undefined.js';
import { toText } from '../python/arguments.js';
import { parseTemplate } from '../syntax/parser.js';
import type { Settings } from '../syntax/settings.js';
import { TextCache } from '../text-cache.js';
import type { Compilation } from './compilation.js';
import { after } from './flow.js';
import type { LoadedTemplate, Template } from './frame.js';
import type { Rendering } from './rendering.js';
import { compileBody } from './statements.js';

const RELATIVE = /^\.\.?(?:\/|$)/;
const caches = new WeakMap<Settings, TextCache<Template>>();

/** Parses and compiles a template, unless the same text has been seen before. */
export function prepareTemplate(given: Source, settings: Settings): LoadedTemplate {
  const { file, text } = given;
  if (text.length > LIMITS.source) throw limitError(`${file} has too many characters for a template`, LIMITS.source);
  // Lines and columns stay as they were, so spans can point into this copy.
  const source = text.includes('\r') ? { file, text: text.replace(/\r\n?/g, '\n') } : given;
  const cache = caches.get(settings) ?? new TextCache<Template>();
  caches.set(settings, cache);
  return { source, template: cache.get(source.text, () => compileTemplate(source, settings)) };
}

function compileTemplate(source: Source, settings: Settings): Template {
  const compilation: Compilation = {
    source,
    problems: [],
    blocks: new Map(),
    names: new Set(),
    conditional: false,
    inLoop: false,
    compileBody,
  };
  const run = compileBody(parseTemplate(source, settings), compilation);
  if (compilation.problems.length > 0) throw new SaltError(compilation.problems);
  return { run, blocks: compilation.blocks };
}

/** The template with this name, or the first that exists of a list of names. */
export function findTemplate(names: Value, rendering: Rendering): MaybePromise<LoadedTemplate | undefined> {
  if (!Array.isArray(names)) {
    const name = toText(names, 'the name of a template');
    return rendering.templates.get(name) ?? readTemplate(name, rendering);
  }
  const [first, ...rest] = names.filter((name) => !(name instanceof Undefined));
  if (first === undefined) return undefined;
  return after(findTemplate(first, rendering), (loaded) => loaded ?? findTemplate(rest, rendering));
}

export function requireTemplate(names: Value, rendering: Rendering): MaybePromise<LoadedTemplate> {
  return after(findTemplate(names, rendering), (loaded) => {
    if (loaded) return loaded;
    const where = `in the environment "${rendering.options.saltenv}"`;
    if (typeof names !== 'string') throw new SaltError('template-not-found', `none of ${str(names)} exists ${where}`);
    const help = names.startsWith('salt://')
      ? 'leave out "salt://"'
      : RELATIVE.test(names)
        ? `relative names start at "${currentFolder(rendering)}", the folder of the template that was loaded last`
        : undefined;
    throw new SaltError('template-not-found', `there is no template "${names}" ${where}`, { help });
  });
}

async function readTemplate(name: string, rendering: Rendering): Promise<LoadedTemplate | undefined> {
  const { host, saltenv } = rendering.options;
  const relative = RELATIVE.test(name);
  const folder = relative ? currentFolder(rendering) : folderOf(name);
  const path = normalize(relative ? `${folder}/${name}` : name);
  if (path === undefined) return undefined;
  // Salt moves these whenever it looks for a file, and formulas depend on it.
  const variables: Dict = new Map();
  variables
    .set('tplfile', name)
    .set('tpldir', folder || '.')
    .set('tpldot', folder.replaceAll('/', '.'));
  rendering.globals = { variables, parent: { variables: rendering.variables, parent: undefined } };
  const source = await host.readTemplate(path, saltenv);
  if (!source) return undefined;
  const loaded = prepareTemplate(source, rendering.settings);
  rendering.templates.set(name, loaded);
  return loaded;
}

function currentFolder({ globals, options }: Rendering): string {
  return str(globals.variables.get('tpldir') ?? folderOf(options.path ?? ''));
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Resolves `.` and `..`. A path that leaves the file root gives undefined. */
function normalize(path: string): string | undefined {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}
