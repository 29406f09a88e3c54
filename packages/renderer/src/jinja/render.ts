import { type Dict, SaltError, type Source, str, type Value } from '@salt-ts/core/internal';
import { Claims } from '../claims/claims.js';
import type { RenderHost, RenderOptions } from '../types.js';
import { folderOf, prepareTemplate } from './evaluate/loader.js';
import type { Output } from './evaluate/output.js';
import { Rendering } from './evaluate/rendering.js';
import { runTemplate } from './evaluate/template-module.js';
import { SaltFunctions } from './objects/salt-functions.js';
import { readSettings } from './syntax/settings.js';

/** Renders a template as Salt does. The result can tell where each part of its text was written. */
export async function renderJinja(source: Source, given: RenderOptions): Promise<Output> {
  const claims = given.claims && Claims.of(given.claims);
  const options = claims ? guarded(source, given, claims) : given;
  const variables = standardVariables(source, options);
  const settings = readSettings(options.opts, variables.get('sls') ? 'jinja_sls_env' : 'jinja_env');
  const rendering = new Rendering(source, options, settings, variables, claims);
  try {
    const loaded = prepareTemplate(source, settings);
    rendering.source = loaded.source;
    const { output } = await runTemplate(loaded, rendering.globals, rendering);
    // Jinja drops the last newline, and Salt puts one back whatever became of it.
    const end = loaded.source.text.length - 1;
    if (source.text.endsWith('\n')) output.write('\n', { lineno: end, colno: end });
    return output;
  } catch (error) {
    throw rendering.explain(error);
  }
}

/** Follows a minion's text through the functions that a template calls, and never takes it for a template. */
function guarded(source: Source, options: RenderOptions, claims: Claims): RenderOptions {
  const { host } = options;
  const code = claims
    .marksOf(source.text)
    ?.find(({ start, end }) => /\{[{%#]|\{$|^[{%#]/.test(source.text.slice(start, end)));
  if (code) {
    const span = { source, start: code.start, end: code.end };
    throw new SaltError('minion-structure', 'text from a minion would be run as a template', { span });
  }
  const call: RenderHost['call'] = async (name, args, kwargs) =>
    claims.followCall(name, [...args, ...kwargs.values()], await host.call(name, args, kwargs), options.makesCode);
  return { ...options, host: { ...host, call } };
}

export function standardVariables(source: Source, options: RenderOptions): Dict {
  const { host, grains, pillar, opts, saltenv, sls, path } = options;
  const variables: Dict = new Map();
  variables.set('salt', new SaltFunctions(host)).set('grains', grains).set('pillar', pillar);
  variables.set('opts', opts).set('saltenv', saltenv);
  if (sls !== undefined) {
    const file = path ?? (sls ? `${sls.replaceAll('.', '/')}.sls` : source.file);
    // Only an SLS knows its folder: a top file, or one given to `slsutil.renderer`, has just its base name.
    const tplfile = sls ? file : file.slice(file.lastIndexOf('/') + 1);
    const folder = folderOf(tplfile);
    variables.set('sls', sls).set('proxy', new Map<Value, Value>());
    variables.set('tplpath', source.file).set('tplfile', tplfile);
    variables.set('tpldir', folder || '.').set('tpldot', folder.replaceAll('/', '.'));
    setFolderVariables(variables, folder);
  } else if (options.variables?.has('sls')) {
    setFolderVariables(variables, str(options.variables.get('sls') ?? '').replaceAll('.', '/'));
  }
  options.variables?.forEach((value, name) => variables.set(name, value));
  return variables;
}

function setFolderVariables(variables: Dict, folder: string): void {
  variables.set('slspath', folder).set('sls_path', folder.replaceAll('/', '_'));
  variables.set('slsdotpath', folder.replaceAll('/', '.')).set('slscolonpath', folder.replaceAll('/', ':'));
}
