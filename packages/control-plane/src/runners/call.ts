import { bind, newJid, unknownName } from '@salt-ts/catalog/internal';
import type { LocalBody, LocalReply } from '@salt-ts/client/internal';
import { dict, formatError, SaltError, toValue } from '@salt-ts/core/internal';
import { unpackArguments } from '@salt-ts/transport/internal';
import { timestamp } from '../jobs/jid.js';
import { recordJob } from '../master-jobs.js';
import type { Master } from '../master.js';
import { wheels } from '../wheel/registry.js';
import { runners } from './registry.js';
import type { RunnerCaller, RunnerContext } from './runner.js';

type Reply = LocalReply<'runner.call'>;

/** Runs a runner or a wheel function as a job of the master's own: with a jid, events, and a place in the job cache. */
export async function callRunner(
  master: Master,
  call: LocalBody<'runner.call'>,
  caller: RunnerCaller,
  kind: 'runner' | 'wheel' = 'runner',
): Promise<Reply> {
  const registry = kind === 'runner' ? runners : wheels;
  const definition = await registry.find(call.fun);
  if (!definition) throw await unknownName(registry, 'function', call.fun);
  const given = unpackArguments(call.arg);
  const { args, problems } = bind(definition.spec, given.args, given.kwargs);
  if (problems.length > 0)
    throw new SaltError(problems.map(({ code, message, help }) => ({ severity: 'error', code, message, help })));

  const jid = newJid();
  // The arguments of `nacl` are secrets and keys.
  const about = {
    fun: `${kind}.${call.fun}`,
    jid,
    user: caller.user,
    fun_args: call.fun.startsWith('nacl.') ? [] : call.arg,
  };
  const context: RunnerContext = {
    ...caller,
    master,
    jid,
    retcode: 0,
    timeout: call.timeout,
    out: definition.spec.output,
  };
  const run = async (): Promise<Reply> => {
    try {
      const value = toValue(await definition.run(context, args));
      return { jid, return: value, success: true, retcode: context.retcode, out: context.out };
    } catch (error) {
      return { jid, return: formatError(error), success: false };
    }
  };
  const tag = `salt/${kind === 'runner' ? 'run' : kind}/${jid}`;
  master.events.emit(`${tag}/new`, about);
  const finished = run().then(async (reply) => {
    const success = reply.success && !reply.retcode;
    const shown = reply.success ? (context.recorded ?? reply.return) : reply.return;
    const record = dict({ ...about, _stamp: timestamp(), return: shown, success });
    master.events.emit(`${tag}/ret`, record);
    if (master.config.flag('job_cache') && master.config.flag('runner_returns')) {
      await recordJob(master, { jid, fun: about.fun, arg: [], user: caller.user }, record, success);
    }
    return reply;
  });
  return call.detach ? { jid, return: null, success: true } : finished;
}
