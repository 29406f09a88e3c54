import { hostname } from 'node:os';
import { bind, newJid, unknownName } from '@salt-ts/catalog/internal';
import type { LocalBody, LocalReply } from '@salt-ts/client/internal';
import { dict, formatError, messageOf, SaltError, toValue } from '@salt-ts/core/internal';
import { unpackArguments } from '@salt-ts/transport/internal';
import { timestamp } from '../jobs/jid.js';
import type { Master } from '../master.js';
import { runners } from './registry.js';
import type { RunnerCaller, RunnerContext } from './runner.js';

type Reply = LocalReply<'runner.call'>;

/** Runs a runner as a job of the master's own: with a jid, events, and a place in the job cache. */
export async function callRunner(master: Master, call: LocalBody<'runner.call'>, caller: RunnerCaller): Promise<Reply> {
  const definition = await runners.find(call.fun);
  if (!definition) throw await unknownName(runners, 'function', call.fun);
  const given = unpackArguments(call.arg);
  const { args, problems } = bind(definition.spec, given.args, given.kwargs);
  if (problems.length > 0)
    throw new SaltError(problems.map(({ code, message, help }) => ({ severity: 'error', code, message, help })));

  const jid = newJid();
  const about = { fun: `runner.${call.fun}`, jid, user: caller.user, fun_args: call.arg };
  const context: RunnerContext = { ...caller, master, timeout: call.timeout, out: definition.spec.output };
  const run = async (): Promise<Reply> => {
    try {
      return { jid, return: toValue(await definition.run(context, args)), success: true, out: context.out };
    } catch (error) {
      return { jid, return: formatError(error), success: false };
    }
  };
  master.events.emit(`salt/run/${jid}/new`, about);
  const finished = run().then(async (reply) => {
    const record = dict({ ...about, _stamp: timestamp(), return: reply.return, success: reply.success });
    master.events.emit(`salt/run/${jid}/ret`, record);
    const id = `${master.config.optionalText('id') ?? hostname()}_master`;
    const load = { jid, fun: about.fun, arg: [], tgt: id, tgt_type: 'list', user: caller.user, ret: '' };
    if (master.config.flag('job_cache') && master.config.flag('runner_returns')) {
      await master.store
        .addFinishedJob(
          load,
          id,
          { return: record, retcode: Number(!reply.success), success: reply.success },
          `/${jid}`,
        )
        .catch((error: unknown) => master.log.warning(`the return of ${about.fun} is not kept: ${messageOf(error)}`));
    }
    return reply;
  });
  return call.detach ? { jid, return: null, success: true } : finished;
}
