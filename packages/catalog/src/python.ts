import {
  type Data,
  type Dict,
  dict,
  SALT_VERSION,
  SaltError,
  type Source,
  str,
  type Value,
} from '@salt-ts/core/internal';
import { askPython, encode, forwardedName } from '@salt-ts/python/internal';
import { type Context, forgetFiles } from './context.js';
import { callFunction } from './functions.js';
import type { Registry } from './registry.js';
import type { StateContext } from './states.js';
import { syncedRoot } from './synced-root.js';

export interface PythonJob {
  readonly op: 'describe' | 'call' | 'state' | 'aggregate' | 'grains' | 'render';
  readonly body: { readonly [key: string]: Data };
  /** The file that it is about, as its author knows it. */
  readonly file: string;
  /** The text to run, and then each file that it imports from the tree. */
  readonly sources?: Source[];
  /** Whether later jobs may rely on what this one leaves in the Python process. */
  readonly keeps: boolean;
  /** Runs `__states__[name](...)`, which only a state may call. */
  readonly callState?: (context: Context, name: string, args: Value[], kwargs: Dict) => Promise<Value>;
}

/** The file of each function and state that is Python. Python calls those directly. */
export const pythonFiles = new WeakMap<object, string>();

/** Has the host's Python do a job, and answers what it asks meanwhile from `context`. */
export function runPython(context: Context, job: PythonJob): Promise<Value> {
  const { opts, log } = context;
  const answer = (op: string, body: Dict): Promise<Value> => answerPython(context, job, op, body);
  return askPython({ ...job, body: dict(job.body), opts, log, answer, folder: syncedRoot(opts), run: runOf(context) });
}

const runs = new WeakMap<object, number>();
let runCount = 0;

/** Requests of one run share `__context__`. A minion's process has one job, while a master's renders many pillars. */
function runOf({ minion, job: { memo } }: Context): number {
  if (minion) return 0;
  if (!runs.has(memo)) runs.set(memo, ++runCount);
  return runs.get(memo) ?? 0;
}

async function answerPython(context: Context, job: PythonJob, op: string, body: Dict): Promise<Value> {
  if (op === 'version') return SALT_VERSION;
  const asked = str(body.get('name') ?? '');
  if (op === 'data') return JSON.stringify(encode(await dataOf(context, asked)));
  if (op === 'source') return importedSource(context, job, asked, str(body.get('saltenv') ?? 'base'));
  const isBuiltIn = body.get('builtIn') === true;
  const [stem = '', member = ''] = asked.split('.');
  const name = isBuiltIn ? forwardedName(stem, member) : asked;
  const { functions, states } = isBuiltIn
    ? { functions: context.functions.builtIn(), states: context.states.builtIn() }
    : context;
  const isState = body.get('kind') === 'states';
  const registry: Registry<object> = isState ? states : functions;
  if (op === 'names') return registry.names();
  if (op === 'find') {
    const found = await registry.find(name);
    // Code asks whether a function is there. Those of a provider that the host lacks are not, once the tree has its own.
    if (
      found &&
      !isState &&
      functions.isOverlaid(stem) &&
      (await (await functions.find(name))?.fitsHost?.(context)) === false
    )
      return false;
    if (found) return pythonFiles.get(found) ?? true;
    return isState && name.endsWith('.mod_watch') && (await registry.names(name.split('.')[0])).length > 0;
  }
  const given = body.get('kwargs') as Dict;
  const kwargs = new Map([...given].filter(([key]) => !str(key).startsWith('__pub_')));
  const test = body.get('test') ?? false;
  const inner: Context = {
    ...context,
    ...(isState ? { states } : { functions }),
    opts: test === context.opts.get('test') ? context.opts : new Map(context.opts).set('test', test),
    // As in Salt, a function that hands on its `__pub_*` keywords calls as the operator did.
    caller: given.has('__pub_jid') ? 'operator' : job.op === 'render' ? 'template' : 'module',
  };
  // The Python may have written into the file roots.
  if (test !== true) forgetFiles(context);
  const args = [...(body.get('args') as Value[])];
  if (!isState) return callFunction(inner, name, args, await withoutPassengers(inner, name, kwargs));
  if (job.callState) return job.callState(inner, name, args, kwargs);
  throw new SaltError('python-error', `only a state can call the state ${name}: use __salt__["state.single"]`);
}

async function importedSource({ files }: Context, job: PythonJob, path: string, saltenv: string): Promise<Value> {
  const source = await files.readSource(path, saltenv);
  if (!source) return null;
  job.sources?.push(source);
  return dict({ file: source.file, text: source.text });
}

/** Salt's `pkg` functions take any keyword, so states hand them all of their own. */
async function withoutPassengers({ functions }: Context, name: string, kwargs: Dict): Promise<Dict> {
  const params = name.startsWith('pkg.') ? (await functions.find(name))?.spec.params : undefined;
  if (!params || Object.values(params).some(({ role }) => role === 'keywords')) return kwargs;
  return new Map([...kwargs].filter(([key]) => Object.hasOwn(params, str(key))));
}

async function dataOf(context: Context & Partial<StateContext>, name: string): Promise<Value> {
  if (name === 'grains' || name === 'pillar') return context[name]();
  if (name === 'lowstate') return [...(context.lowstate ?? [])];
  if (name === 'low') return context.low ?? new Map();
  return new Map([...(context.running ?? [])].filter(([, entry]) => entry !== null));
}

/** What an SLS or a template in Python gives. */
export function renderPython(context: Context, source: Source, variables: Dict, dialect: string): Promise<Value> {
  const body = { ...source, variables, dialect };
  return runPython(context, { op: 'render', body, file: source.file, sources: [source], keeps: false });
}
