// What the `stateconf` renderer does to an SLS: IDs of its own, parameters, and generated states.
import { type Dict, dict, isDict, SaltError, type Span, str, type Value } from '@salt-ts/core/internal';
import type { Rendered } from './types.js';

export interface StateconfOptions {
  /** The renderers that make the data, or nothing if an earlier one has. */
  readonly pipeline: string | undefined;
  readonly goal: boolean;
  readonly start: boolean;
  readonly ordered: boolean;
}

const REQUISITE = /^(?:require|watch|use|listen|onchanges|onfail|prereq)(?:_in|_any|_all)?$/;
const SECTIONS = new Set<Value>(['include', 'exclude', 'extend']);

/** The text above this comment declares the parameters. */
export const END_OF_CONFIG = /#\s*-+\s*end of state config\s*-+/i;

/** Reads `[-Gosp] [DATA_RENDERER . TEMPLATE_RENDERER]`. */
export function stateconfOptions(argument: string, span: Span): StateconfOptions {
  const [, flags = '', rest = ''] = /^((?:-\w+\s*)*)(.*)$/.exec(argument) ?? [];
  const renderers = (rest || 'yaml . jinja').split(/\s*\.\s*/);
  if (/[^-\sGosp]/.test(flags) || renderers.length !== 2) {
    const help = 'write "stateconf [-Gosp] [DATA_RENDERER . TEMPLATE_RENDERER]"';
    throw new SaltError('bad-pipeline', `the stateconf renderer cannot take "${argument}"`, { span, help });
  }
  return {
    pipeline: flags.includes('p') ? undefined : renderers.reverse().join('|'),
    goal: !flags.includes('G'),
    start: flags.includes('s'),
    ordered: flags.includes('o'),
  };
}

/** Each leading dot goes up one part of the SLS's name. Unlike in a plain include, an `init.sls` is no exception. */
function absoluteSls(name: string, sls: string): string {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  return dots === 0 ? name : [...sls.split('.').slice(0, -dots), name.slice(dots)].join('.');
}

const isOwn = (id: Value): id is string => typeof id === 'string' && id.startsWith('.');

function absoluteId(id: Value, sls: string): Value {
  if (!isOwn(id)) return id;
  const at = id.indexOf('::');
  return at === -1 ? `${sls}::${id.slice(1)}` : absoluteSls(id.slice(0, at), sls) + id.slice(at);
}

interface State {
  readonly id: Value;
  readonly module: string;
  readonly isParameters: boolean;
  /** The list in the data itself. */
  readonly items: Value[];
}

/** The states under a dict's IDs, whose short forms it spells out. What is malformed is left for the compiler to name. */
function statesIn(section: Value | undefined): State[] {
  if (!isDict(section)) return [];
  return [...section].flatMap(([id, written]) => {
    if (SECTIONS.has(id)) return [];
    const body = typeof written === 'string' ? new Map<Value, Value>([[written, []]]) : written;
    if (!isDict(body)) return [];
    section.set(id, body);
    return [...body].flatMap(([key, given]): State[] => {
      if (!Array.isArray(given)) return [];
      // A YAML alias may share the list with another state.
      const items = [...given];
      body.set(key, items);
      const [module = '', fun = items.find((item) => typeof item === 'string')] = str(key).split('.');
      return [{ id, module, items, isParameters: module === 'stateconf' && fun !== 'context' }];
    });
  });
}

const argumentsOf = ({ items }: State): Dict => new Map(items.filter(isDict).flatMap((item) => [...item]));

/** The arguments of each `stateconf.set` in a section, by its full ID. */
export function parametersIn(section: Value | undefined, sls: string): Map<string, Dict> {
  const states = statesIn(section).filter(({ isParameters }) => isParameters);
  return new Map(states.map((state) => [str(absoluteId(state.id, sls)), argumentsOf(state)]));
}

function withAbsoluteTargets(item: Value, sls: string): Value {
  if (!isDict(item)) return item;
  const target = (one: Value): Value =>
    isDict(one) ? new Map([...one].map(([module, id]) => [module, absoluteId(id, sls)])) : absoluteId(one, sls);
  return new Map(
    [...item].map(([key, value]) => [
      key,
      REQUISITE.test(str(key)) && Array.isArray(value) ? value.map(target) : value,
    ]),
  );
}

function addRequire(state: State, target: Value): void {
  const at = state.items.findIndex((item) => isDict(item) && Array.isArray(item.get('require')));
  const item = state.items[at];
  if (isDict(item)) state.items[at] = new Map(item).set('require', [...(item.get('require') as Value[]), target]);
  else state.items.push(dict({ require: [target] }));
}

/** Gives every ID that starts with a dot its full name, and adds the states and requisites that the options ask for. */
export function rewriteStates({ data, locate }: Rendered, sls: string, options: StateconfOptions): Rendered {
  if (!isDict(data)) return { data, locate };
  const states = statesIn(data);
  const extend = data.get('extend');
  for (const { items } of [...states, ...statesIn(extend)])
    items.splice(0, items.length, ...items.map((item) => withAbsoluteTargets(item, sls)));
  for (const state of states) {
    if (isOwn(state.id) && state.module !== 'stateconf' && !argumentsOf(state).has('name'))
      state.items.push(dict({ name: state.id.slice(1) }));
  }
  const targets: Value[] = states.map(({ module, id }) => new Map([[module, absoluteId(id, sls)]]));
  if (options.ordered) states.slice(1).forEach((state, index) => addRequire(state, targets[index] ?? null));

  const writtenIds = new Map<Value, Value>();
  const renamed = (section: Dict): Dict => {
    // As in Salt, the renamed states go after the others, which decides the order of the run.
    const ids = [...section.keys()].sort((a, b) => Number(isOwn(a)) - Number(isOwn(b)));
    const all: Dict = new Map();
    for (const id of ids) {
      const full = absoluteId(id, sls);
      if (all.has(full))
        throw new SaltError('duplicate-key', `the ID "${str(full)}" is written twice`, { span: locate([id], 'key') });
      writtenIds.set(full, id);
      all.set(full, section.get(id) ?? null);
    }
    return all;
  };
  const result = renamed(data);
  if (isDict(extend)) result.set('extend', renamed(extend));
  const relative = (name: Value): Value => (typeof name === 'string' ? absoluteSls(name, sls) : name);
  for (const section of ['include', 'exclude']) {
    const items = result.get(section);
    if (!Array.isArray(items)) continue;
    const inDict = (item: Dict): Dict =>
      new Map([...item].map(([key, name]) => [key, key === 'id' ? absoluteId(name, sls) : relative(name)]));
    result.set(
      section,
      items.map((item) => (isDict(item) ? inDict(item) : relative(item))),
    );
  }

  const generate = (name: string, requisite: string, named: Value[]): void => {
    if (result.has(`${sls}::${name}`)) {
      const span = locate([`.${name}`], 'key');
      throw new SaltError('duplicate-key', `the stateconf renderer makes the state ".${name}" itself`, { span });
    }
    result.set(`${sls}::${name}`, dict({ 'stateconf.set': [{ [requisite]: named }] }));
  };
  if (options.start) {
    generate('start', 'require_in', targets.slice(0, 1));
    targets.push(dict({ stateconf: `${sls}::start` }));
  }
  if (options.goal) generate('goal', 'require', targets);
  const written = (step: Value, depth: number, [top]: readonly Value[]): Value =>
    depth === Number(top === 'extend') ? (writtenIds.get(step) ?? step) : step;
  return { data: result, locate: (path, part) => locate(path.map(written), part) };
}
