import type { LocalBody, LocalRequestName, Outcome } from '@salt-ts/client/internal';
import { compileGlob, type Data, type Dict, messageOf, VERSION } from '@salt-ts/core/internal';
import { applyKeyChanges } from '../keys/key-changes.js';
import { KEY_STATES } from '../keys/key-store.js';
import type { Master } from '../master.js';
import { auditedAs, permitMasterCall, publishAs } from './audited.js';
import type { Handler, NamedCaller } from './callers.js';

type OperatorRequest = Exclude<LocalRequestName, 'hello' | 'hook.fire' | 'master.health' | `auth.${string}`>;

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
      outcomePusher(caller, stream),
      progress === undefined ? undefined : pusher(caller, 'progress', progress),
    ),
  'job.follow': ({ jobs }, caller, request) =>
    jobs.follow(request, caller.user, {
      onOutcome: outcomePusher(caller, request.stream),
      onProgress: pusher(caller, 'progress', request.progress),
    }),
  'runner.call': masterCall('runner'),
  'wheel.call': masterCall('wheel'),
  'events.listen': (master, caller, request) => listenToEvents(master, caller, request),
  'keys.changed'(master, caller, changes) {
    master.access.audit.record({ action: 'key', ...auditedAs(caller), fun: changes.act, tgt: changes.ids });
    return applyKeyChanges(master, changes);
  },
  'master.status': ({ access, cluster, jobs, keys, reach }: Master) => ({
    version: VERSION,
    uptime: process.uptime(),
    memory: process.memoryUsage.rss(),
    masters: cluster?.size ?? 1,
    connected: reach.reachableIds().length,
    keys: new Map(KEY_STATES.map((state) => [state, keys.list(state).length])),
    ...jobs.counts,
    ...access.audit.counts,
  }),
} satisfies { readonly [N in OperatorRequest]: Handler<NamedCaller, LocalBody<N>> };

export function listenToEvents(
  { events, log }: Master,
  caller: NamedCaller,
  { tagmatch, stream }: LocalBody<'events.listen'>,
  maySee: (tag: string, data: Dict) => boolean = () => true,
): void {
  const { session, user } = caller;
  const [matches, push] = [compileGlob(tagmatch), pusher(caller, 'event', stream)];
  const stop = events.listen((tag, data) => {
    if (!matches(tag) || !maySee(tag, data)) return;
    if (!session.isStalled) return push({ tag, data }, (error) => ({ tag, data: { id: data.get('id'), error } }));
    log.warning(`a listener to events, of ${user}, is dropped because it has stopped reading`);
    session.expel('this listener stopped reading while events piled up, so some are lost');
  });
  session.onClose(stop);
}

function masterCall(kind: 'runner' | 'wheel'): Handler<NamedCaller, LocalBody<'runner.call'>> {
  return async (master, caller, { stream, progress, ...call }) => {
    await permitMasterCall(master, caller, kind, call);
    const { callRunner } = await import('../runners/call.js');
    const [print, onProgress] = [pusher(caller, 'line', stream), pusher(caller, 'progress', progress)];
    return callRunner(master, call, { user: caller.user, signal: caller.signal, print, onProgress }, kind);
  };
}

/** `instead` gives what to send for an item that is past a limit, as one that only just reached the master may be. */
type Push = (item: Data, instead?: (problem: string) => Data) => void;

function pusher({ session }: NamedCaller, name: string, stream: number | undefined): Push {
  const push: Push = (item, instead) => {
    try {
      if (stream !== undefined && session.isOpen) session.push(name, { stream, item });
    } catch (error) {
      // What cannot be encoded ends at most this listener's session, not the work of whoever caused it.
      const problem = `this ${name} cannot be passed on: ${messageOf(error)}`;
      if (instead) push(instead(problem));
      else session.expel(problem);
    }
  };
  return push;
}

function outcomePusher(caller: NamedCaller, stream: number | undefined): (outcome: Outcome) => void {
  const push = pusher(caller, 'outcome', stream);
  return (outcome) =>
    push(outcome, (problem) => ({
      ...outcome,
      return: `ERROR: ${problem}`,
      retcode: 1,
      success: false,
      out: undefined,
    }));
}
