// What a minion shares with others through the master: the mine, events, and calls on peers.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dict, dict, isDict, SaltError, traverse, type Value } from '@salt-ts/core/internal';
import { type RequestName, s } from '@salt-ts/transport/internal';
import type { Channel } from './channel.js';
import type { Handlers } from './handlers.js';

const POLL_MS = 100;
const PUBLISHED = s.record({ jid: s.optional(s.text), minions: s.optional(s.list(s.text)) });

export function fleetRequests(
  channel: Channel,
): Handlers<Extract<RequestName, 'event' | `mine.${string}` | `peer.${string}`>> {
  return {
    async 'mine.set'({ entries, clear }) {
      // Salt 3007.8 fails at a `_mine` that asks to clear.
      if (clear) await channel.ask('_mine_flush');
      const data = entries.map(({ name, value, ...readers }) => {
        const isRestricted = readers.allow_tgt !== undefined;
        return [name, isRestricted ? dict({ __data__: value, __saltmine_acl__: 1, ...readers }) : value] as const;
      });
      if (data.length > 0) await channel.ask('_mine', { data: new Map(data), clear: false });
    },
    'mine.delete': ({ name }) => channel.ask('_mine_delete', { fun: name }),
    'mine.get': ({ names, ...target }) => channel.ask('_mine_get', { ...target, fun: names }),

    event({ tag, data }) {
      // Of an event in a list, the master fires the data alone. That is how a beacon's reaches a reactor.
      const isBeacon = tag.startsWith('salt/beacon/') && isDict(data);
      const event = isBeacon
        ? { events: [{ tag, data: new Map(data).set('id', channel.applicant.id) }] }
        : { tag, data };
      return channel.ask('_minion_event', { ...event, pretag: null });
    },

    async 'peer.publish'({ timeout, ...job }) {
      const deadline = performance.now() + timeout * 1000;
      const answer = await channel.ask('minion_pub', { ...job, tmo: Math.ceil(timeout), form: 'clean', no_parse: [] });
      const { jid, minions = [] } = PUBLISHED(answer, 'the answer to minion_pub');
      if (jid === undefined) throw new SaltError('refused', `the master did not publish ${job.fun}; see its "peer"`);
      let returns: Dict = new Map();
      while (minions.some((id) => !returns.has(id)) && performance.now() < deadline) {
        await sleep(POLL_MS);
        returns = s.dict(await channel.ask('pub_ret', { jid }), 'the answer to pub_ret');
      }
      return new Map(Array.from(returns, ([id, result]): [Value, Value] => [id, traverse(result, 'ret') ?? null]));
    },
    'peer.runner': (call) => channel.ask('minion_runner', { ...call, no_parse: [] }),
  };
}
