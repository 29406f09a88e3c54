import { hostname } from 'node:os';
import { callFunction, type Context, newJob } from '@salt-ts/catalog/internal';
import { type Dict, type Logger, once, type Value } from '@salt-ts/core/internal';
import { readRoots, rootsFileClient } from '@salt-ts/fileserver/internal';
import { builtInModules, collectGrains } from '@salt-ts/modules/internal';
import { compilePillar } from '@salt-ts/pillar/internal';
import type { TaskBody } from './worker-tasks.js';

const modules = builtInModules();

export function renderPillar(opts: Dict, log: Logger, { id, grains, ...request }: TaskBody<'pillar'>): Promise<Dict> {
  return compilePillar({ opts, id, grains, log, ...modules }, request);
}

export function callOnMaster(opts: Dict, log: Logger, { fun, args, kwargs }: TaskBody<'call'>): Promise<Value> {
  return callFunction(contextOnMaster(opts, log), fun, args, kwargs);
}

/** What a function or a template runs in on the master's own host. */
export function contextOnMaster(masterOpts: Dict, log: Logger): Context {
  const opts = new Map(masterOpts).set('id', masterOpts.get('id') ?? `${hostname()}_master`);
  return {
    ...modules,
    opts,
    log,
    files: rootsFileClient(readRoots(opts, 'file_roots'), opts),
    caller: 'operator',
    job: newJob(''),
    grains: once(() => collectGrains(opts)),
    pillar: async () => new Map(),
  };
}
