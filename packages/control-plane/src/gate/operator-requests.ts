import type { LocalBody, LocalRequestName } from '@salt-ts/client/internal';
import { compileGlob, type Data, type Dict, VERSION } from '@salt-ts/core/internal';
import { applyKeyChanges } from '../keys/key-changes.js';
import { KEY_STATES } from '../keys/key-store.js';
import type { Master } from '../master.js';
import { auditedAs, permitMasterCall, publishAs } from './audited.js';
import type { Handler, NamedCaller } from './callers.js';

type OperatorRequest = Exclude<LocalRequestName, 'hello' | 'hook.fire' | `auth.${string}`>;

export const OPERATOR_HANDLERS = {
  async 'targets.select'({ targets }, _caller, target) {
    const { minions, missing } = await targets.select(target);
    return { minions, missing };
  },
  'job.publish': (master, caller, { stream, progress, ...job }) =>
    publishAs(
      master,
      caller,
      job,
      pusher(caller, 'outcome', stream),
      progress === undefined ? undefined : pusher(caller, 'progress', progress),
    ),
  'job.follow': ({ jobs }, caller, request) =>
    jobs.follow(request, caller.user, {
      onOutcome: pusher(caller, 'outcome', request.stream),
      onProgress: pusher(caller, 'progress', request.progress),
    }),
  'runner.call': masterCall('runner'),
  'wheel.call': masterCall('wheel'),
  'events.listen': (master, caller, request) => listenToEvents(master, caller, request),
  'keys.changed'(master, caller, changes) {
    master.access.audit.record({ action: 'key', ...auditedAs(caller), fun: changes.act, tgt: changes.ids });
    return applyKeyChanges(master, changes);
  },
  'master.status': ({ access, jobs, keys, reach }: Master) => ({
    version: VERSION,
    uptime: process.uptime(),
    memory: process.memoryUsage.rss(),
    connected: reach.reachableIds().length,
    keys: new Map(KEY_STATES.map((state) => [state, keys.list(state).length])),
    ...jobs.counts,
    ...access.audit.counts,
  }),
} satisfies { readonly [N in OperatorRequest]: Handler<NamedCaller, LocalBody<N>> };

export function listenToEvents(
  { events }: Master,
  caller: NamedCaller,
  { tagmatch, stream }: LocalBody<'events.listen'>,
  maySee: (tag: string, data: Dict) => boolean = () => true,
): void {
  const [matches, push] = [compileGlob(tagmatch), pusher(caller, 'event', stream)];
  caller.session.onClose(events.listen((tag, data) => matches(tag) && maySee(tag, data) && push({ tag, data })));
}

function masterCall(kind: 'runner' | 'wheel'): Handler<NamedCaller, LocalBody<'runner.call'>> {
  return async (master, caller, { stream, progress, ...call }) => {
    await permitMasterCall(master, caller, kind, call);
    const { callRunner } = await import('../runners/call.js');
    const [print, onProgress] = [pusher(caller, 'line', stream), pusher(caller, 'progress', progress)];
    return callRunner(master, call, { user: caller.user, signal: caller.signal, print, onProgress }, kind);
  };
}

function pusher({ session }: NamedCaller, name: string, stream: number | undefined): (item: Data) => void {
  return (item) => {
    try {
      if (stream !== undefined && session.isOpen) session.push(name, { stream, item });
    } catch {
      // What cannot be encoded ends this listener's session, not the work of whoever caused it.
      session.close(`a ${name} is too large to send`);
    }
  };
}
