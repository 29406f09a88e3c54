import { newJob } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { type Dict, dict, type Logger } from '@salt-ts/core/internal';
import { type Call, type CallResult, execute, packArguments } from './execute.js';
import { localBackend } from './local-backend.js';
import { Minion } from './minion.js';

export interface CallOptions {
  readonly skipGrains?: boolean;
}

/** What `salt-call` does: runs one function in this process, and gives its result with the job's record. */
export async function callOnce(
  config: Config,
  log: Logger,
  call: Call,
  options: CallOptions,
): Promise<CallResult & { record: Dict }> {
  const jid = new Date().toISOString().replace(/\D/g, '') + '000';
  const minion = new Minion(config, log, localBackend(config), options.skipGrains ? { grains: new Map() } : {});
  const publication = dict({ __pub_fun: call.fun, __pub_pid: process.pid, __pub_jid: jid, __pub_tgt: 'salt-call' });
  const result = await execute(minion.context(newJob(jid, publication)), call);
  const { value, retcode, out } = result;
  const record = dict({
    jid,
    return: value,
    retcode,
    out,
    id: config.text('id'),
    fun: call.fun,
    fun_args: packArguments(call),
  });
  return { ...result, record };
}
