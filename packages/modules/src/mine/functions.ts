import { callFunction, type Context, implementFunctions, mineFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Dict, dict, formatError, isDict, str, type Value } from '@salt-ts/core/internal';
import { type MineEntry, mineStore } from './store.js';

interface MineCall extends Pick<MineEntry, 'allow_tgt' | 'allow_tgt_type'> {
  readonly fun: Value | undefined;
  readonly args: Value[];
  readonly kwargs: Dict;
}

/** One of `mine_functions` is a dict of keywords, or a list in which a one-key dict is a keyword. */
function readSetting(setting: Value): MineCall {
  const items = Array.isArray(setting) ? setting : [];
  const isKeyword = (item: Value): item is Dict => isDict(item) && item.size === 1;
  const kwargs: Dict = new Map(isDict(setting) ? setting : items.filter(isKeyword).flatMap((item) => [...item]));
  const [fun, allow_tgt, allow_tgt_type] = ['mine_function', 'allow_tgt', 'allow_tgt_type'].map((key) => {
    const value = kwargs.get(key);
    kwargs.delete(key);
    return value;
  });
  return { fun, args: items.filter((item) => !isKeyword(item)), kwargs, allow_tgt, allow_tgt_type };
}

async function produce(context: Context, name: string, setting: Value): Promise<MineEntry> {
  const { fun, args, kwargs, ...readers } = readSetting(setting);
  return { name, value: await callFunction(context, str(fun ?? name), args, kwargs), ...readers };
}

async function configuredFunctions(context: Context): Promise<Dict> {
  const settings = [(await context.pillar()).get('mine_functions'), context.opts.get('mine_functions')];
  return new Map(settings.filter(isDict).flatMap((setting) => [...setting]));
}

export default implementFunctions(mineFunctionSpecs, {
  async get(context, { tgt, fun, tgt_type, exclude_minion }) {
    const names = fun.flatMap((one) => one.split(','));
    const found = await mineStore(context).get(tgt, tgt_type, names);
    if (exclude_minion) for (const byId of found.values()) if (isDict(byId)) byId.delete(context.opts.get('id') ?? '');
    return names.length > 1 ? found : (found.get(names[0] ?? '') ?? {});
  },
  async send(context, { name, args, mine_function, allow_tgt, allow_tgt_type, kwargs }) {
    const value = await callFunction(context, mine_function ?? name, args, kwargs);
    await mineStore(context).set([{ name, value, allow_tgt, allow_tgt_type }], false);
    return true;
  },
  async update(context, { clear, mine_functions }) {
    const named = Array.isArray(mine_functions)
      ? new Map(mine_functions.map((name) => [name, dict()]))
      : mine_functions;
    const entries: MineEntry[] = [];
    for (const [name, setting] of isDict(named) ? named : await configuredFunctions(context)) {
      try {
        entries.push(await produce(context, str(name), setting));
      } catch (error) {
        context.log.error(`the mine function ${str(name)} failed: ${formatError(error)}`);
        context.job.retcode = 1;
      }
    }
    if (entries.length === 0 && !clear) return null;
    await mineStore(context).set(entries, clear);
    return true;
  },
  async valid(context) {
    const configured = await configuredFunctions(context);
    const valid: Dict = new Map();
    for (const [name, setting] of configured) {
      const { fun, args, kwargs } = readSetting(setting);
      if (!(await context.functions.find(str(fun ?? name)))) continue;
      const keywords = Array.from(kwargs, (keyword): Dict => new Map([keyword]));
      valid.set(name, fun === undefined ? setting : new Map([[fun, [...args, ...keywords]]]));
    }
    return configured.size === 0 ? null : valid;
  },
  delete: (context, { fun }) =>
    mineStore(context)
      .delete(fun)
      .then(() => true),
  flush: (context) =>
    mineStore(context)
      .set([], true)
      .then(() => true),
});
