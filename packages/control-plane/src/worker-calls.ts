import { callFunction, type Context, newJob } from '@salt-ts/catalog/internal';
import { type Dict, type Logger, Secrets, truthy, type Value, withSecrets } from '@salt-ts/core/internal';
import { configuredFiles } from '@salt-ts/fileserver/internal';
import { builtInModules, collectGrains, followPlugins } from '@salt-ts/modules/internal';
import { compilePillar, matchPillarTop } from '@salt-ts/pillar/internal';
import { masterId } from './master-jobs.js';
import type { TaskBody } from './worker-tasks.js';

const modules = builtInModules();
/** A worker ends when it is idle, so these do not grow old. */
let ownGrains: Promise<Dict> | undefined;

let followTree: ((anyway: boolean) => Promise<void>) | undefined;

/** Takes up what `salt-run saltutil.sync_all` has copied. It is loaded anew each time, and so keeps nothing of another minion's. */
export function loadSyncedModules(opts: Dict, log: Logger): Promise<void> {
  // The functions and states of `plugins` are for minions.
  followTree ??= followPlugins(new Map(opts).set('plugins', []), modules, async () => contextOnMaster(opts, log));
  return followTree(true);
}

/** The pillar lists its secrets, so whoever takes it calls `learnSecrets`. */
export async function renderPillar(
  opts: Dict,
  log: Logger,
  { id, grains, extra, onlyTop, ...request }: TaskBody<'pillar'>,
  warnOnce: (message: string) => void = log.warning,
): Promise<Dict> {
  const claims = [grains, request.saltenv ?? null, request.pillarenv ?? null];
  // Only with `ext_pillar` can a template see these.
  if (truthy(opts.get('ext_pillar'))) claims.push(...[request.override, extra].filter((one) => one !== undefined));
  const onGrainTarget = (): void =>
    warnOnce(
      'a pillar top file matches on grains. A minion can claim any grain, so match on ids for whatever is secret.',
    );
  const secrets = new Secrets();
  const scope = { opts, id, grains, extra, log, claims, secrets, onGrainTarget, ...modules };
  return onlyTop ? matchPillarTop(scope, request) : withSecrets(await compilePillar(scope, request), secrets);
}

/** What a function or template has when it runs on the master, and for no minion. */
export function contextOnMaster(masterOpts: Dict, log: Logger): Context {
  const opts = new Map(masterOpts).set('id', masterId(masterOpts));
  return {
    ...modules,
    opts,
    log,
    files: configuredFiles(opts, log),
    caller: 'operator',
    job: newJob(''),
    grains: () => (ownGrains ??= collectGrains(opts)),
    pillar: async () => new Map(),
  };
}

export function callOnMaster(opts: Dict, log: Logger, { fun, args, kwargs }: TaskBody<'call'>): Promise<Value> {
  return callFunction(contextOnMaster(opts, log), fun, args, kwargs);
}
