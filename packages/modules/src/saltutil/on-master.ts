import type { Args, Context, saltutilFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, SaltError, str } from '@salt-ts/core/internal';
import { jobArguments, targetText } from '../orchestration/job-arguments.js';
import { callOnMaster, type MasterCall, withMaster } from '../orchestration/local-master.js';

/** Serves `saltutil.runner` and `saltutil.wheel`. */
export async function returnOfMaster(
  context: Context,
  kind: 'runner' | 'wheel',
  call: MasterCall & { readonly full_return: boolean },
): Promise<Data> {
  const { jid, success, retcode = 0, return: value } = await callOnMaster(context, kind, call);
  if (call.full_return) return { fun: `${kind}.${call.name}`, jid, return: value, success: success && retcode === 0 };
  if (!success) throw new SaltError(`${kind}-failed`, str(value));
  context.job.retcode = retcode;
  return value;
}

/** Serves `saltutil.cmd`. As in Salt, a minion that gives no return is left out. */
export function returnsOfMinions(context: Context, args: Args<typeof saltutilFunctionSpecs.cmd.params>): Promise<Data> {
  const { tgt, fun, arg, kwarg, tgt_type, timeout, ret, subset } = args;
  const job = { tgt: targetText(tgt), tgt_type, fun, arg: jobArguments([arg].flat(), kwarg), timeout, ret, subset };
  return withMaster(context, async (client) => {
    const { jid, outcomes } = await client.run(job);
    const returns: Dict = new Map();
    for await (const { id, status, return: value = null, retcode = 0, out } of outcomes) {
      if (status === 'returned') returns.set(id, dict({ ret: value, retcode, jid, out }));
    }
    return returns;
  });
}
