import {
  type Args,
  callFunction,
  eventStateSpecs as specs,
  implementStates,
  pending,
  phases,
} from '@salt-ts/catalog/internal';
import { type Data, dict } from '@salt-ts/core/internal';
import { idle } from '../state/reporting.js';

type Send = Args<typeof specs.send.params>;

function changesOf({ name, data, show_changed }: Send): Data {
  return show_changed ? { tag: name, data: data ?? null } : {};
}

const send = phases<Send, undefined, undefined>({
  inspect: () => undefined,
  plan: (args) => pending(undefined, 'The event would be sent', changesOf(args)),
  async apply(context, args) {
    const { name, data, with_env, with_grains, with_pillar, with_env_opts, kwargs } = args;
    const keywords = dict({ data, with_env, with_grains, with_pillar, with_env_opts });
    await callFunction(context, 'event.send', [name], new Map([...kwargs, ...keywords]));
    return { result: true, comment: 'The event was sent', changes: changesOf(args) };
  },
});

export default implementStates(specs, {
  send: { ...send, onWatch: send },
  fire_master: { ...send, onWatch: send },
  wait: { ...idle, onWatch: send },
});
