import type { LocalBody, LocalRequestName } from '@salt-ts/client/internal';
import type { Data } from '@salt-ts/core/internal';
import { applyKeyChanges } from '../keys/key-changes.js';
import type { Handler, OperatorCaller } from './callers.js';

type OperatorRequest = Exclude<LocalRequestName, 'hello'>;

export const OPERATOR_HANDLERS: { readonly [N in OperatorRequest]: Handler<OperatorCaller, LocalBody<N>> } = {
  async 'targets.select'({ targets }, _caller, target) {
    const { minions, missing } = await targets.select(target);
    return { minions, missing };
  },
  'job.publish': ({ jobs }, caller, { stream, ...job }) =>
    jobs.publish(job, caller.user, pusher(caller, 'outcome', stream)),
  async 'runner.call'(master, caller, { stream, ...call }) {
    const { callRunner } = await import('../runners/call.js');
    return callRunner(master, call, {
      user: caller.user,
      signal: caller.signal,
      print: pusher(caller, 'line', stream),
    });
  },
  'keys.changed': (master, _caller, changes) => applyKeyChanges(master, changes),
};

function pusher({ session }: OperatorCaller, name: string, stream: number | undefined): (item: Data) => void {
  return (item) => {
    try {
      if (stream !== undefined && session.isOpen) session.push(name, { stream, item });
    } catch {
      // What cannot be encoded ends this listener's session, not the work of whoever caused it.
      session.close(`a ${name} is too large to send`);
    }
  };
}
