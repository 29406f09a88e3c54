import { newJid, newJob } from '@salt-ts/catalog/internal';
import { type Config, warnOfSettings } from '@salt-ts/config/internal';
import { type Dict, dict, formatError, knownSecrets, type Logger, type Value } from '@salt-ts/core/internal';
import { announceJob } from '@salt-ts/modules/internal';
import { packArguments } from '@salt-ts/transport/internal';
import { LiveView } from '@salt-ts/output/internal';
import { type Call, type CallResult, execute, isLight } from './execute.js';
import { localBackend } from './local-backend.js';
import { type Backend, Minion } from './minion.js';
import { progressTo } from './jobs/progress.js';

export interface CallOptions {
  readonly skipGrains?: boolean;
  /** Kept with the job. */
  readonly metadata?: Value | undefined;
}

/** What `salt-call` does: runs one function in this process, and gives its result with the job's record. */
export async function callOnce(
  config: Config,
  log: Logger,
  call: Call,
  options: CallOptions,
): Promise<CallResult & { record: Dict; copyToReturners: () => Promise<void> }> {
  await warnOfSettings(config, log, 'call');
  const backend = await backendFor(config);
  const minion = new Minion(config, log, backend, options.skipGrains ? new Map() : undefined);
  const [jid, fun, arg] = [newJid(), call.fun, packArguments(call.args, call.kwargs)];
  const publication = dict({ __pub_fun: fun, __pub_pid: process.pid, __pub_jid: jid, __pub_tgt: 'salt-call' });
  const withdraw = (await isLight(minion, fun))
    ? undefined
    : announce(minion, dict({ fun, arg, jid, tgt: 'salt-call' }));
  const view = /^state\.(?!show)/.test(fun) ? LiveView.open() : undefined;
  // The log already tells of each failure as it happens.
  if (view) minion.onProgress = progressTo((standing) => view.update('', { ...standing, failures: [] }));
  const result = await execute(minion, newJob(jid, publication), call).finally(() => [withdraw?.(), view?.close()]);

  const { metadata } = options;
  const secrets = knownSecrets.foundIn(result.value);
  const outcome = { jid, return: result.value, retcode: result.retcode, out: result.out };
  if (backend.askMaster && config.flag('pub_ret') && !config.flag('no_return_event')) {
    const own = {
      fun,
      arg: fun.startsWith('nacl.') ? [] : knownSecrets.mask(arg),
      user: config.text('user'),
      metadata,
    };
    await backend
      .askMaster('job.return', { ...outcome, success: result.retcode === 0, own, secrets })
      .catch((error: unknown) => {
        log.warning(`the master has no record of this job: ${formatError(error)}`);
      });
  }
  const copyToReturners = async (): Promise<void> => {
    if (!config.flag('return')) return;
    const returning = new (await import('./returning.js')).Returning(minion, backend.askMaster);
    returning.copy({ jid, fun, arg, ret: '', metadata }, { ...outcome, success: result.retcode === 0, secrets });
    await returning.close();
  };
  return {
    ...result,
    copyToReturners,
    record: dict({ ...outcome, id: config.text('id'), fun, fun_args: arg, metadata }),
  };
}

async function backendFor(config: Config): Promise<Backend> {
  const local = config.choice('file_client', ['remote', 'local']) === 'local' && !config.flag('use_master_when_local');
  if (local || config.choice('master_type', ['str', 'failover', 'disable']) === 'disable') return localBackend(config);
  const { dialAny, mastersOf } = await import('./remote/masters.js');
  const { remoteBackend } = await import('./remote/backend.js');
  const { request } = await dialAny(config, mastersOf(config));
  return remoteBackend(config, request, false);
}

function announce({ config, log }: Minion, job: Dict): (() => void) | undefined {
  try {
    return announceJob(config.opts, job, process.pid);
  } catch (error) {
    log.debug(`this job cannot be listed as running: ${formatError(error)}`);
    return undefined;
  }
}
