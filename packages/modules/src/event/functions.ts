import { eventFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { type Dict, dict, truthy, type Value } from '@salt-ts/core/internal';
import { masterOf } from '../saltutil/minion-services.js';

function chosen(all: Dict, wanted: Value): Dict {
  return Array.isArray(wanted) ? new Map([...all].filter(([key]) => wanted.includes(key))) : all;
}

export default implementFunctions(eventFunctionSpecs, {
  async send(context, { tag, data = new Map(), with_env, with_grains, with_pillar, with_env_opts, kwargs }) {
    const extras: Dict = new Map();
    if (truthy(with_env)) extras.set('environ', chosen(dict(process.env), with_env));
    if (truthy(with_grains)) extras.set('grains', chosen(await context.grains(), with_grains));
    if (truthy(with_pillar)) extras.set('pillar', chosen(await context.pillar(), with_pillar));
    for (const key of with_env_opts ? ['saltenv', 'pillarenv'] : []) extras.set(key, context.opts.get(key) ?? null);
    await masterOf(context)('event', {
      tag,
      data: new Map([...extras, ...context.job.publication, ...kwargs, ...data]),
    });
    return true;
  },
  async fire_master(context, { data, tag }) {
    await masterOf(context)('event', { tag, data });
    return true;
  },
});
