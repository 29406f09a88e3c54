import { rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { type Context, implementFunctions, saltutilFunctionSpecs } from '@salt-ts/catalog/internal';
import { timerDelay } from '@salt-ts/config/internal';
import { type Dict, dict, matchGlob, str, type Value } from '@salt-ts/core/internal';
import { masterOf, minionOf } from './minion-services.js';
import { runningJobs, signalTree } from './running-jobs.js';
import { syncedModules, type SyncRequest, syncTree } from '../plugins/sync.js';
import type { TreeKind } from '../plugins/synced.js';

const { SIGKILL, SIGTERM } = constants.signals;

/** Salt reports on these too, and scripts read its keys. Here such code comes from `plugins`, so a sync copies none. */
const UNSYNCED_KINDS =
  'beacons clouds engines executors log_handlers matchers output proxymodules renderers returners sdb serializers thorium'.split(
    ' ',
  );

const otherJobs = ({ opts, job }: Context): Dict[] => runningJobs(opts).filter((one) => one.get('jid') !== job.jid);
const findJob = (context: Context, jid: string): Dict | undefined =>
  otherJobs(context).find((job) => job.get('jid') === jid);

function signal(job: Dict | undefined, number: number): string {
  if (!job) return '';
  const pid = Number(job.get('pid'));
  signalTree(pid, number);
  return `Signal ${number} sent to job ${str(job.get('jid') ?? '')} at pid ${pid}`;
}

async function refreshPillar(context: Context, { timeout }: { timeout: number }): Promise<boolean> {
  const refreshed = minionOf(context)
    .refreshPillar()
    .then(() => true);
  return Promise.race([
    refreshed,
    new Promise<boolean>((resolve) => setTimeout(resolve, timerDelay(timeout * 1000), false).unref()),
  ]);
}

const syncOne = (kind: TreeKind) => async (context: Context, request: SyncRequest) =>
  (await syncTree(context, request, [kind])).get(kind);

export default implementFunctions(saltutilFunctionSpecs, {
  running: otherJobs,
  is_running: (context, { fun }) => otherJobs(context).filter((job) => matchGlob(fun, str(job.get('fun') ?? ''))),
  find_job: (context, { jid }) => findJob(context, jid) ?? {},
  signal_job: (context, { jid, sig }) => signal(findJob(context, jid), sig),
  term_job: (context, { jid }) => signal(findJob(context, jid), SIGTERM),
  kill_job: (context, { jid }) => signal(findJob(context, jid), SIGKILL),
  term_all_jobs: (context) => otherJobs(context).map((job) => signal(job, SIGTERM)),
  kill_all_jobs: (context) => otherJobs(context).map((job) => signal(job, SIGKILL)),
  refresh_pillar: refreshPillar,
  pillar_refresh: refreshPillar,
  async refresh_grains(context, { refresh_pillar }) {
    await minionOf(context).refreshGrains();
    if (refresh_pillar) await minionOf(context).refreshPillar();
    return true;
  },
  async runner(context, { kwarg, kwargs, saltenv, ...call }) {
    const keywords = new Map([...dict({ saltenv }), ...kwarg, ...kwargs]);
    return (await import('./on-master.js')).returnOfMaster(context, 'runner', { ...call, kwarg: keywords });
  },
  cmd: async (context, args) => (await import('./on-master.js')).returnsOfMinions(context, args),
  wheel: async (context, { args, kwargs, ...call }) =>
    (await import('./on-master.js')).returnOfMaster(context, 'wheel', { ...call, arg: args, kwarg: kwargs }),
  sync_all: async (context, args) =>
    new Map<Value, Value>([
      ...UNSYNCED_KINDS.map((kind): [Value, Value] => [kind, []]),
      ...(await syncTree(context, args)),
    ]),
  sync_modules: syncOne('modules'),
  sync_states: syncOne('states'),
  sync_grains: syncOne('grains'),
  sync_utils: syncOne('utils'),
  list_extmods: ({ opts }) => syncedModules(opts),
  refresh_modules: (context) =>
    minionOf(context)
      .reloadModules(true)
      .then(() => true),
  async refresh_beacons(context) {
    await minionOf(context).askDaemon?.('tick', {});
    return true;
  },
  revoke_auth: (context) => masterOf(context)('key.revoke', {}),
  async regen_keys(context) {
    // On a master, `pki_dir` is the master's own.
    minionOf(context);
    await (await import('./regen-keys.js')).regenerateKeys(str(context.opts.get('pki_dir') ?? ''));
    return null;
  },
  clear_cache({ opts }) {
    for (const folder of ['files', 'extrn_files', 'localfiles']) {
      rmSync(join(str(opts.get('cachedir') ?? ''), folder), { recursive: true, force: true });
    }
    return true;
  },
});
