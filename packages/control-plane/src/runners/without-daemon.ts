import { type LocalBody, type LocalReply, operatorName } from '@salt-ts/client/internal';
import { type Config, openLog } from '@salt-ts/config/internal';
import { matchGlob } from '@salt-ts/core/internal';
import { openMaster } from '../master.js';
import { callRunner } from './call.js';

/** Without minions or an event bus, these would give an empty answer that looks like a true one. */
const NEED_THE_DAEMON = [
  'manage.*',
  'event.*',
  'reactor.*',
  'state.event',
  'jobs.active',
  'mine.update',
  'salt.execute',
];

/** Runs a runner in this process, on the files of a master that is stopped. Undefined when it needs the daemon. */
export async function callRunnerWithoutDaemon(
  config: Config,
  call: LocalBody<'runner.call'>,
): Promise<LocalReply<'runner.call'> | undefined> {
  if (call.detach || NEED_THE_DAEMON.some((glob) => matchGlob(glob, call.fun))) return undefined;
  const master = await openMaster(config, openLog(config));
  const caller = { user: operatorName(), signal: new AbortController().signal, print: (): void => {} };
  return callRunner(master, call, caller).finally(() => master.close());
}
