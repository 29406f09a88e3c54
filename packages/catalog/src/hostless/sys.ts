import { type Data, type Dict, matchGlob, repr, str, toValue, type Value } from '@salt-ts/core/internal';
import { implementFunctions } from '../functions.js';
import type { Param } from '../params.js';
import type { Registry } from '../registry.js';
import type { Spec } from '../spec.js';
import specs from '../specs/data/sys.js';

type Catalog = Registry<{ readonly spec: Spec }>;

export default implementFunctions(specs, {
  doc: ({ functions }, { args }) => describe(functions, args, manualOf),
  state_doc: ({ states }, { args }) => describe(states, args, manualOf),
  list_functions: ({ functions }, { args }) => select(functions, args),
  list_state_functions: ({ states }, { args }) => select(states, args),
  list_modules: ({ functions }, { args }) => selectModules(functions, args),
  list_state_modules: ({ states }, { args }) => selectModules(states, args),
  argspec: ({ functions }, { module }) => describe(functions, module ? [module] : [], signatureOf),
  state_argspec: ({ states }, { module }) => describe(states, module ? [module] : [], signatureOf),
  async reload_modules({ minion }) {
    await minion?.reloadModules(true);
    return true;
  },
});

/** The full names that a module's name, a full name or a glob stands for. Only modules that can match are loaded. */
async function select(catalog: Catalog, queries: readonly Value[]): Promise<string[]> {
  if (queries.length === 0) return catalog.names();
  const found = new Set<string>();
  for (const query of queries.map(str)) {
    const pattern = /^[^.*]+\.?$/.test(query) ? `${query.replace('.', '')}.*` : query;
    for (const name of await catalog.names(/^(\w+)\./.exec(pattern)?.[1]))
      if (matchGlob(pattern, name)) found.add(name);
  }
  return [...found].sort();
}

async function selectModules(catalog: Catalog, queries: readonly Value[]): Promise<string[]> {
  if (queries.length === 0) return catalog.modules();
  return [...new Set((await select(catalog, queries)).map((name) => name.slice(0, name.indexOf('.'))))];
}

async function describe(catalog: Catalog, queries: readonly Value[], show: (spec: Spec) => Data): Promise<Dict> {
  const described: Dict = new Map();
  for (const name of await select(catalog, queries)) {
    const definition = await catalog.find(name);
    if (definition) described.set(name, toValue(show(definition.spec)));
  }
  return described;
}

function manualOf({ doc, params }: Spec): string {
  const entries = Object.entries(params).map(([name, param]) => `${headingOf(name, param)}\n    ${param.doc}`);
  return ['', doc, ...entries.map((entry) => `\n${entry}`), ''].join('\n').replace(/\n(?=.)/g, '\n    ');
}

function headingOf(name: string, { role, expects, fallback }: Param<unknown>): string {
  if (role === 'rest') return `*${name}`;
  if (role === 'keywords') return `**${name}`;
  if (role === 'unsupported') return `${name} (not supported)`;
  return `${name} (${expects}; ${fallback === undefined ? role : `default ${repr(fallback)}`})`;
}

function signatureOf({ params }: Spec): Data {
  const all = Object.entries(params);
  const firstVariadic = all.findIndex(([, { role }]) => role === 'rest' || role === 'keywords');
  const positional = firstVariadic === -1 ? all : all.slice(0, firstVariadic);
  const defaults = positional.filter(([, { role }]) => role !== 'required').map(([, { fallback }]) => fallback ?? null);
  return {
    args: positional.length > 0 ? positional.map(([name]) => name) : null,
    defaults: defaults.length > 0 ? defaults : null,
    varargs: all.some(([, { role }]) => role === 'rest') || null,
    kwargs: all.some(([, { role }]) => role === 'keywords') || null,
  };
}
