import { Scheduler } from '@salt-ts/agent/internal';
import { operatorName } from '@salt-ts/client/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import { packArguments } from '@salt-ts/transport/internal';
import { masterId, reportFailure } from './master-jobs.js';
import type { Master } from './master.js';
import { callRunner } from './runners/call.js';

const TICK_MS = 500;

/** Calls the runners of the master's `schedule` when they are due. Returns the way to stop. */
export function startSchedule(master: Master): () => void {
  const entries = master.config.dict('schedule');
  const stopped = new AbortController();
  const caller = { user: operatorName(), signal: stopped.signal, print(): void {} };
  const scheduler = new Scheduler({
    async run(schedule, { fun, args, kwargs }) {
      if (master.cluster && !(await master.cluster.leads())) return;
      const arg = packArguments(args, kwargs);
      const { jid, retcode = 0, ...reply } = await callRunner(master, { fun, arg }, caller);
      const success = reply.success && retcode === 0;
      const about = { cmd: '_return', id: masterId(master.config.opts), fun, fun_args: arg, schedule, jid };
      master.events.emit('__schedule_return', { ...about, return: reply.return, retcode: Number(!success), success });
      if (success) return;
      const cause = reply.success ? `see "salt-run jobs.lookup_jid ${jid}"` : str(reply.return);
      throw new SaltError('runner-failed', `${fun} failed: ${cause}`);
    },
    refuse(name, error) {
      if (!stopped.signal.aborted) void reportFailure(master, { source: 'schedule', name, error });
    },
  });
  scheduler.tick(entries);
  const timer = setInterval(() => scheduler.tick(entries), TICK_MS);
  return () => {
    clearInterval(timer);
    stopped.abort();
  };
}
