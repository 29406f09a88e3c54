import type { Context } from '@salt-ts/catalog/internal';
import { type Data, SaltError, str } from '@salt-ts/core/internal';
import { callOnMaster, type MasterCall } from '../orchestration/local-master.js';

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
