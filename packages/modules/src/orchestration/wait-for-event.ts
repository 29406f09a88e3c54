import {
  type Args,
  type orchestrationStateSpecs as specs,
  pending,
  type Phases,
  phases,
} from '@salt-ts/catalog/internal';
import { timerDelay } from '@salt-ts/config/internal';
import { type Dict, equals, isDict, str, type Value } from '@salt-ts/core/internal';
import { withMaster } from './local-master.js';

type WaitArgs = Args<typeof specs.wait_for_event.params>;

/** What a minion sends is under `data`, so that is looked at second. */
function valuesIn(event: Dict, key: string): Value[] {
  const inner = event.get('data');
  const found = event.get(key) ?? (isDict(inner) ? inner.get(key) : undefined) ?? [];
  return Array.isArray(found) ? found : [found];
}

export const waitForEvent: Phases<WaitArgs> = phases({
  inspect() {},
  plan: ({ name }: WaitArgs) => pending(null, `Would wait for events tagged ${name}.`),
  apply: (context, { name, id_list, event_id, timeout }) =>
    withMaster(context, async (client) => {
      const awaited = [...id_list];
      const seen: Value[] = [];
      const deadline = AbortSignal.timeout(timerDelay(Math.max(0, Math.ceil(timeout * 1000))));
      for await (const { data } of awaited.length > 0 ? await client.listen(name, deadline) : []) {
        for (const value of valuesIn(data, event_id)) {
          const at = awaited.findIndex((one) => equals(one, value));
          if (at !== -1) seen.push(...awaited.splice(at, 1));
        }
        if (awaited.length === 0) break;
      }
      const late = `No event came within ${timeout} seconds for: ${awaited.map(str).join(', ')}.`;
      return {
        result: awaited.length === 0,
        comment: awaited.length === 0 ? 'Every event has come.' : late,
        changes: seen.length > 0 ? { minions_seen: seen } : {},
      };
    }),
});
