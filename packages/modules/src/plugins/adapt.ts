import {
  callFunction,
  type Context,
  type FunctionDefinition,
  type ModuleTable,
  p,
  pending,
  settled,
  type Spec,
  type StateDefinition,
} from '@salt-ts/catalog/internal';
import { type Data, dict, SaltError, toPlain, toValue } from '@salt-ts/core/internal';
import {
  type Declared,
  type MinionContext,
  type PlainObject,
  plainObject,
  type PluginFunction,
  type PluginState,
  surroundingsOf,
} from '@salt-ts/plugins/internal';

export function specOf(name: string, { doc = 'From a plug-in.', params = {} }: Declared): Spec {
  const declared = Object.entries(params).map(([key, { doc: about = '', default: fallback }]) => [
    key,
    fallback === undefined ? p.any(about) : p.any(about).default(fallback),
  ]);
  return { name, doc, params: Object.fromEntries(declared) };
}

export const plainArguments = (args: object): PlainObject => plainObject(dict(args as Record<string, Data>));

export function minionContext(context: Context): MinionContext {
  return {
    ...surroundingsOf(context.opts, context.log),
    grains: async () => plainObject(await context.grains()),
    pillar: async () => plainObject(await context.pillar()),
    call: async (name, args = [], kwargs = {}) =>
      toPlain(await callFunction({ ...context, caller: 'module' }, name, args.map(toValue), dict(kwargs))),
  };
}

function need(name: string, definition: unknown, ...methods: string[]): void {
  const lacking = methods.find(
    (method) => typeof (Object(definition) as Record<string, unknown>)[method] !== 'function',
  );
  if (lacking) throw new SaltError('bad-plugin', `${name} must be an object with the method "${lacking}"`);
}

export function adaptFunction(name: string, plugged: PluginFunction): FunctionDefinition {
  need(name, plugged, 'run');
  return {
    spec: specOf(name, plugged),
    run: async (context, args) => (await plugged.run(plainArguments(args), minionContext(context))) ?? null,
  };
}

export function adaptState(name: string, plugged: PluginState): StateDefinition {
  need(name, plugged, 'plan', 'apply');
  return {
    spec: specOf(name, { ...plugged, params: { name: { doc: 'What it manages.' }, ...plugged.params } }),
    inspect: (context, args) => plugged.plan(plainArguments(args), minionContext(context)),
    plan: (_args, changes) =>
      Object.keys(changes ?? {}).length > 0
        ? pending(changes, 'Would change', changes as PlainObject)
        : settled('Already as asked'),
    async apply(context, args, changes) {
      await plugged.apply(plainArguments(args), changes as PlainObject, minionContext(context));
      return { result: true, comment: 'Changed', changes: changes as PlainObject };
    },
  };
}

/** Groups what is named `module.member` by its module. */
export function tableOf<P, T>(plugged: ReadonlyMap<string, P>, adapt: (name: string, one: P) => T): ModuleTable<T> {
  const modules = [...new Set([...plugged.keys()].map((name) => name.split('.')[0] ?? ''))];
  const membersOf = (module: string): Record<string, T> =>
    Object.fromEntries(
      [...plugged]
        .filter(([name]) => name.startsWith(`${module}.`))
        .map(([name, one]) => [name.slice(module.length + 1), adapt(name, one)]),
    );
  return Object.fromEntries(modules.map((module) => [module, async () => ({ default: membersOf(module) })]));
}
