import type { LocalBody, LocalRequestName } from '@salt-ts/client/internal';
import { compileGlob, type Data } from '@salt-ts/core/internal';
import { applyKeyChanges } from '../keys/key-changes.js';
import type { Handler, OperatorCaller } from './callers.js';

type OperatorRequest = Exclude<LocalRequestName, 'hello'>;

export const OPERATOR_HANDLERS: { readonly [N in OperatorRequest]: Handler<OperatorCaller, LocalBody<N>> } = {
  async 'targets.select'({ targets }, _caller, target) {
    const { minions, missing } = await targets.select(target);
    return { minions, missing };
  },
  'job.publish': ({ jobs }, caller, { stream, progress, ...job }) =>
    jobs.publish(
      job,
      caller.user,
      pusher(caller, 'outcome', stream),
      progress === undefined ? undefined : pusher(caller, 'progress', progress),
    ),
  'runner.call': masterCall('runner'),
  'wheel.call': masterCall('wheel'),
  'events.listen'({ events }, caller, { tagmatch, stream }) {
    const [matches, push] = [compileGlob(tagmatch), pusher(caller, 'event', stream)];
    caller.session.onClose(events.listen((tag, data) => matches(tag) && push({ tag, data })));
  },
  'keys.changed': (master, _caller, changes) => applyKeyChanges(master, changes),
};

function masterCall(kind: 'runner' | 'wheel'): Handler<OperatorCaller, LocalBody<'runner.call'>> {
  return async (master, caller, { stream, progress, ...call }) => {
    const { callRunner } = await import('../runners/call.js');
    const [print, onProgress] = [pusher(caller, 'line', stream), pusher(caller, 'progress', progress)];
    return callRunner(master, call, { user: caller.user, signal: caller.signal, print, onProgress }, kind);
  };
}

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
