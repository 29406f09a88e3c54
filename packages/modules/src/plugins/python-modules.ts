import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Context,
  type FunctionDefinition,
  type LoadedModule,
  loadPython,
  type ModuleTable,
  p,
  type Param,
  type Spec,
  type StateDefinition,
} from '@salt-ts/catalog/internal';
import { type Diagnostic, diagnosticsOf, type Dict, formatError, repr, str, type Value } from '@salt-ts/core/internal';
import { isCalledByPython, moduleNamesIn } from '@salt-ts/python/internal';
import { pythonFilesOf } from './python-files.js';
import { syncedFolder, type TreeKind } from './synced.js';

/** One file, once Python has loaded it. */
export interface Described {
  readonly file: string;
  /** What it is called. None if its `__virtual__` refused. */
  readonly names: readonly Value[];
  readonly refusal: string;
  readonly functions: ReadonlyMap<string, Omit<Spec, 'name'>>;
}

export const shownName = (kind: TreeKind, file: string): string => `salt://_${kind}/${file}`;

export async function describe(context: Context, kind: TreeKind, file: string): Promise<Described> {
  const job = { op: 'describe', body: { kind, file }, file: shownName(kind, file), keeps: kind !== 'grains' } as const;
  const told = (await (await loadPython()).runPython(context, job)) as Dict;
  const functions = (told.get('functions') as Dict[]).map((one): [string, Omit<Spec, 'name'>] => {
    const params = (one.get('params') as Dict[]).map((param) => [param.get('name'), paramOf(param)]);
    const output = one.get('output') ? { output: str(one.get('output') ?? '') } : {};
    return [
      str(one.get('name') ?? ''),
      { doc: str(one.get('doc') ?? ''), params: Object.fromEntries(params), ...output },
    ];
  });
  return {
    file,
    names: told.get('names') as Value[],
    refusal: str(told.get('refusal') ?? ''),
    functions: new Map(functions),
  };
}

function paramOf(param: Dict): Param<unknown> {
  const role = param.get('role');
  if (role === 'rest' || role === 'keywords') return p[role]('');
  return role === 'required' ? p.any('') : p.any('').default(param.get('fallback') ?? null);
}

/**
 * The modules of `_modules` or `_states`. Python starts only when a name is asked for that one of its files may have.
 * `loading` gives what `__virtual__` sees.
 */
export function pythonTable<T extends FunctionDefinition | StateDefinition>(
  opts: Dict,
  kind: TreeKind,
  loading: () => Promise<Context>,
  adapt: (described: Described, spec: Spec, member: string) => T,
): ModuleTable<T> {
  const candidates = new Map<string, string[]>();
  for (const file of pythonFilesOf(opts, kind)) {
    const text = readFileSync(join(syncedFolder(opts, kind), file), 'utf8');
    for (const name of moduleNamesIn(file.replace(/(?:\/__init__)?\.py$/, ''), text))
      candidates.set(name, [...(candidates.get(name) ?? []), file]);
  }
  const kept = new Map<string, LoadedModule<T>>();
  const load = async (module: string, files: string[]): Promise<LoadedModule<T>> => {
    const [context, { pythonFiles }] = await Promise.all([loading(), loadPython()]);
    const members: [string, T][] = [];
    const faults: Diagnostic[] = [];
    for (const file of files) {
      const shown = shownName(kind, file);
      try {
        const described = await describe(context, kind, file);
        if (!described.names.includes(module)) {
          const why =
            described.names.length > 0 ? `it is called ${repr(described.names[0] ?? null)}` : described.refusal;
          faults.push({ severity: 'error', code: 'python-refused', message: `${shown} does not give it: ${why}` });
          continue;
        }
        for (const [member, spec] of described.functions) {
          const definition = adapt(described, { ...spec, name: `${module}.${member}` }, member);
          pythonFiles.set(definition, file);
          members.unshift([member, definition]);
        }
      } catch (error) {
        context.log.warning(`${shown} is left out: ${formatError(error)}`);
        faults.push(...diagnosticsOf(error));
      }
    }
    // A `__virtual__` may ask for its own module. That inner answer is replaced by this one, which comes later.
    const loaded = { default: Object.fromEntries(members), faults };
    kept.set(module, loaded);
    return loaded;
  };
  const firstLoads = new Map<string, Promise<LoadedModule<T>>>();
  const find = async (module: string, files: string[]): Promise<LoadedModule<T>> => {
    const first = firstLoads.get(module);
    // A parallel state waits for a load that is under way. Python cannot, since that load may be waiting for it.
    if (first) return isCalledByPython() ? (kept.get(module) ?? load(module, files)) : first;
    const started = load(module, files);
    firstLoads.set(module, started);
    return started;
  };
  return Object.fromEntries([...candidates].map(([module, files]) => [module, () => find(module, files)]));
}

export function adaptPythonFunction({ file }: Described, spec: Spec, name: string): FunctionDefinition {
  return {
    spec,
    async run(context, args) {
      const named: Dict = new Map();
      let rest: Value = [];
      for (const [key, { role, fallback }] of Object.entries(spec.params)) {
        const value = args[key] as Value;
        if (role === 'rest') rest = value;
        else if (role === 'keywords') {
          const published = context.caller === 'operator' ? context.job.publication : [];
          for (const [keyword, item] of [...(value as Dict), ...published]) named.set(keyword, item);
          // Python has the real default, which may be an object that cannot come here and go back.
        } else if (fallback === undefined || repr(value) !== repr(fallback)) named.set(key, value);
      }
      const job = {
        op: 'call',
        body: { file, name, named, rest },
        file: shownName('modules', file),
        keeps: true,
      } as const;
      const [value = null, retcode] = (await (await loadPython()).runPython(context, job)) as Value[];
      if (typeof retcode === 'number') context.job.retcode = retcode;
      return value;
    },
  };
}
