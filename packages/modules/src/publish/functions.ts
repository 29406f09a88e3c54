import { type Context, implementFunctions, publishFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, errorCode, messageOf, type Value } from '@salt-ts/core/internal';
import { jobArguments, targetText } from '../orchestration/job-arguments.js';
import { masterOf } from '../saltutil/minion-services.js';

const listed = (arg: Value | undefined): Value[] => (arg === undefined ? [] : Array.isArray(arg) ? arg : [arg]);

/** As in Salt, a call that the master does not allow gives an empty dict. */
async function askOrNothing(context: Context, request: string, body: Data): Promise<Value> {
  try {
    return await masterOf(context)(request, body);
  } catch (error) {
    if (errorCode(error) !== 'refused') throw error;
    context.log.warning(messageOf(error));
    return new Map();
  }
}

interface PeerJob {
  readonly tgt: Value;
  readonly fun: string;
  readonly arg: Value | undefined;
  readonly tgt_type: string;
  readonly returner: string;
  readonly timeout: number;
}

async function publish(context: Context, { tgt, fun, arg, tgt_type, returner, timeout }: PeerJob): Promise<Dict> {
  const job = { tgt: targetText(tgt), tgt_type, fun, arg: jobArguments(listed(arg)), ret: returner, timeout };
  return (await askOrNothing(context, 'peer.publish', job)) as Dict;
}

export default implementFunctions(publishFunctionSpecs, {
  publish,
  full_data: async (context, job) =>
    new Map(Array.from(await publish(context, job), ([id, ret]) => [id, dict({ ret })])),
  runner: (context, { fun, arg }) => askOrNothing(context, 'peer.runner', { fun, arg: jobArguments(listed(arg)) }),
});
