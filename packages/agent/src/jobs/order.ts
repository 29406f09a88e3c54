import { newJid, newJob } from '@salt-ts/catalog/internal';
import {
  type Dict,
  dict,
  formatError,
  isDict,
  knownSecrets,
  messageOf,
  SaltError,
  str,
  type Value,
} from '@salt-ts/core/internal';
import { type JobOrder, type RequestBody, unpackArguments } from '@salt-ts/transport/internal';
import { type CallResult, execute } from '../execute.js';
import type { Minion } from '../minion.js';

/** A job from the master, or one that the minion gave itself. */
export interface Order extends JobOrder {
  /** `reported` goes to the master's job cache, and `private` does so only when it fails. */
  readonly origin?: 'reported' | 'private' | undefined;
  /** The name of the schedule entry that started it. */
  readonly schedule?: string | undefined;
}

export type JobReturn = RequestBody<'job.return'>;

/** Salt's exit status for a function that does not exist. */
const UNAVAILABLE = 254;

export function ownOrder(minion: Minion, fun: string, arg: Value[]): Order {
  const [tgt, user] = [minion.config.text('id'), minion.config.text('user')];
  return { jid: newJid(), fun, arg, tgt, tgt_type: 'glob', user, ret: '', origin: 'reported' };
}

/** The returners of a schedule entry, and their settings. */
export function scheduledReturners(opts: Dict, entry: Dict): Pick<Order, 'ret' | 'ret_config' | 'ret_kwargs'> {
  const [prefix, settings] = [entry.get('return_config'), entry.get('return_kwargs')];
  return {
    ret: [opts.get('schedule_returner') || [], entry.get('returner') || []].flat().map(str).join(','),
    ret_config: prefix ? str(prefix) : undefined,
    ret_kwargs: isDict(settings) ? settings : undefined,
  };
}

export function isWanted(order: Order, result: JobReturn): boolean {
  return order.origin !== 'private' || !result.success;
}

/** The job as `saltutil.running` shows it. */
export function describeOrder({ jid, fun, arg, tgt, tgt_type, user, ret, metadata, schedule }: Order): Dict {
  return dict({ fun, arg, tgt, jid, ret, tgt_type, user, metadata, schedule });
}

/** The return of a job that could not run, or could not finish. */
export function failedReturn(order: Order, message: string): JobReturn {
  return returnOf(order, { value: message, retcode: 1, out: undefined });
}

/** Stands in for a return that is past a limit of the protocol. */
export function unsendable(result: JobReturn, error: unknown): JobReturn {
  const text = `ERROR: the job ran, but its return cannot be sent: ${messageOf(error)}`;
  return { ...result, return: text, out: undefined, secrets: undefined, retcode: 1, success: false };
}

function returnOf(
  { jid, fun, arg, user, origin, schedule, metadata }: Order,
  { value, retcode, out }: CallResult,
): JobReturn {
  const own = origin && { fun: String(fun), arg, user, schedule, metadata };
  const secrets = knownSecrets.foundIn(value);
  return { jid, return: value, retcode, success: retcode === 0, out, own, ...(secrets.length > 0 && { secrets }) };
}

/** Runs a job's functions. A failure is part of the return, so this does not throw. */
export async function runOrder(minion: Minion, order: Order): Promise<JobReturn> {
  if (order.refusal) return failedReturn(order, `ERROR: ${order.refusal}`);
  const publication = new Map<string, Value>();
  describeOrder(order).forEach((value, key) => publication.set(`__pub_${key as string}`, value));
  const job = newJob(order.jid, publication);
  const attempt = (fun: string, packed: Value | undefined): Promise<CallResult> =>
    execute(minion, job, { fun, ...unpackArguments(Array.isArray(packed) ? packed : []) }).catch((error: unknown) => {
      const unknown = error instanceof SaltError && error.code === 'unknown-function';
      return { value: `ERROR: ${formatError(error)}`, retcode: unknown ? UNAVAILABLE : 1, out: undefined };
    });
  if (typeof order.fun === 'string') return returnOf(order, await attempt(order.fun, order.arg));

  const values: Dict = new Map();
  const retcodes: number[] = [];
  for (const [index, fun] of order.fun.entries()) {
    const result = await attempt(fun, order.arg[index]);
    values.set(fun, result.value);
    retcodes.push(result.retcode);
  }
  return { ...returnOf(order, { value: values, retcode: retcodes.find(Boolean) ?? 0, out: undefined }), retcodes };
}
