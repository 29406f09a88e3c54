import { type Dict, type Plain, dict, SaltError, str, toPlain, toValue, type Value } from '@salt-ts/core/internal';
import { packArguments } from '@salt-ts/transport/internal';
import type { MasterClient } from './master-client.js';
import type { LocalReply, Outcome } from './protocol.js';
import type { CallOptions, Client, MasterEvent, MinionResult, RunnerResult, RunnerUpdate } from './public-types.js';

const packed = ({ args = [], kwargs }: CallOptions = {}): Value[] => packArguments(args.map(toValue), dict(kwargs));
const plainDict = (data: Dict): Record<string, Plain> => toPlain(data) as Record<string, Plain>;

function resultOf({ jid, success, retcode = 0, return: value }: LocalReply<'runner.call'>): RunnerResult {
  if (!success) throw new SaltError('runner-failed', str(value));
  return { kind: 'result', jid, value: toPlain(value), retcode };
}

async function* resultsOf(outcomes: AsyncIterable<Outcome>): AsyncGenerator<MinionResult> {
  for await (const { id, status, return: value = null, retcode = 0 } of outcomes) {
    if (status === 'returned') yield { id, status, value: toPlain(value), retcode };
    else if (status !== 'unmatched') yield { id, status };
  }
}

/** A stream has a session of its own, since closing that is what tells the master to stop sending. */
export async function publicClient(open: () => Promise<MasterClient>): Promise<Client> {
  const main = await open();
  const streams = new Set<MasterClient>();
  let isClosed = false;
  const release = (session: MasterClient): void => {
    streams.delete(session);
    session.close();
  };
  const openStream = async (): Promise<MasterClient> => {
    const session = await open();
    streams.add(session);
    if (isClosed) release(session);
    return session;
  };

  return {
    async run(target, fun, options = {}) {
      const tgt = typeof target === 'string' ? target : [...target];
      const { targetType: tgt_type = typeof tgt === 'string' ? 'glob' : 'list', timeout } = options;
      const { jid, minions, missing, outcomes } = await main.run({ tgt, tgt_type, fun, arg: packed(options), timeout });
      const results = resultsOf(outcomes);
      return { jid, minions, missing, [Symbol.asyncIterator]: () => results };
    },
    runner: async (fun, options) => resultOf(await main.ask('runner.call', { fun, arg: packed(options) })),
    wheel: async (fun, options) => resultOf(await main.ask('wheel.call', { fun, arg: packed(options) })),
    async *followRunner(fun, options) {
      const session = await openStream();
      const updates: RunnerUpdate[] = [];
      let wake = (): void => {};
      const add = (update: RunnerUpdate): void => void [updates.push(update), wake()];
      const reply = session.callRunner(
        { fun, arg: packed(options) },
        (text) => add({ kind: 'line', text }),
        (progress) => add({ kind: 'progress', data: plainDict(progress) }),
      );
      const state = { isDone: false };
      const finish = (): void => void [(state.isDone = true), wake()];
      reply.then(finish, finish);
      try {
        while (!state.isDone || updates.length > 0) {
          if (updates.length === 0) await new Promise<void>((resolve) => (wake = resolve));
          yield* updates.splice(0);
        }
        yield resultOf(await reply);
      } finally {
        release(session);
      }
    },
    async events(tags = '*', { signal } = {}) {
      const session = await openStream();
      const heard = await session.listen(tags, signal);
      return (async function* (): AsyncGenerator<MasterEvent> {
        try {
          for await (const { tag, data } of heard) yield { tag, data: plainDict(data) };
        } catch (error) {
          if (!isClosed) throw error;
        } finally {
          release(session);
        }
      })();
    },
    close() {
      isClosed = true;
      for (const session of [main, ...streams]) release(session);
    },
  };
}
