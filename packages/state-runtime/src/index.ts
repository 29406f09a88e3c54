import {
  type Context,
  hostlessFunctions,
  newJid,
  newJob,
  p,
  pending,
  Registry,
  settled,
  type StateDefinition,
} from '@salt-ts/catalog/internal';
import { type Dict, dict, loggerFrom, type Plain, toPlain } from '@salt-ts/core/internal';
import { rootsFileClient } from '@salt-ts/fileserver/internal';
import { buildGraph } from '@salt-ts/state-compiler/internal';
import { runStates } from './run.js';

type PlainObject = { [key: string]: Plain };

/** Stands for every state function. It is given a state's low data. */
export interface StateHandler {
  /** Reads, and gives the changes that the state needs. Nothing, or no key, means that all is as asked. */
  plan(state: PlainObject): PlainObject | undefined | Promise<PlainObject | undefined>;
  /** Makes those changes. A throw fails the state. */
  apply?(state: PlainObject, changes: PlainObject): unknown;
}

/**
 * Runs low data, as `state.show_lowstate` gives it, in Salt's order and under its requisites. Gives each state's return.
 * Without `apply` it is a dry run. A guard or slot can call only the functions that need no host.
 */
export async function runLowstate(
  states: readonly PlainObject[],
  handler: StateHandler,
): Promise<{ [tag: string]: PlainObject }> {
  const low = states.map((state) => dict(state));
  const definition = (name: string): StateDefinition => ({
    spec: { name, doc: 'Handled by the caller.', params: { kwargs: p.keywords('Any argument.') } },
    async inspect({ low: chunk }) {
      return handler.plan(toPlain(chunk) as PlainObject);
    },
    plan: (_args, changes) =>
      Object.keys(changes ?? {}).length > 0 ? pending(changes, 'Would change', changes as Plain) : settled('As asked'),
    async apply({ low: chunk }, _args, changes) {
      await handler.apply?.(toPlain(chunk) as PlainObject, changes as PlainObject);
      return { result: true, comment: 'Changed', changes: changes as Plain };
    },
  });
  const tables = [...new Set(states.map(({ state, fun }) => `${state as string}.${fun as string}`))].map((name) => {
    const [module = '', member = ''] = name.split('.');
    return { [module]: async () => ({ default: { [member]: definition(name) } }) };
  });
  const nothing = async (): Promise<Dict> => dict();
  const context: Context = {
    opts: dict(),
    log: loggerFrom(() => {}),
    files: rootsFileClient(new Map(), dict()),
    functions: new Registry([hostlessFunctions]),
    states: new Registry(tables),
    caller: 'module',
    job: newJob(newJid()),
    grains: nothing,
    pillar: nothing,
  };
  const returns = await runStates(context, buildGraph({ low, locate: () => undefined }), { test: !handler.apply });
  return toPlain(returns) as { [tag: string]: PlainObject };
}
