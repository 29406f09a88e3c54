import { callFunction, type Context, type MinionServices, newJob } from '@salt-ts/catalog/internal';
import {
  type Data,
  type Dict,
  dict,
  knownSecrets,
  SaltError,
  toValue,
  traverse,
  type Value,
} from '@salt-ts/core/internal';
import { compilePillar } from '@salt-ts/pillar/internal';
import { masterId } from '../master-jobs.js';
import type { Orchestration, OrchestrationResult } from './messages.js';

/** Runs states with the master standing in for a minion. This is in the orchestration's own process. */
export async function orchestrate(
  base: Context,
  { jid, user, fun, kwargs, isRelayed }: Orchestration,
  onProgress: (progress: Data) => void,
): Promise<OrchestrationResult> {
  const context: Context = {
    ...base,
    job: newJob(jid, dict({ __pub_user: user })),
    claims: isRelayed ? [kwargs.get('pillar') ?? null] : undefined,
    minion: masterAsMinion(base),
    onProgress: (progress) => onProgress({ ...progress, chunk: undefined, id: progress.chunk.get('__id__') }),
  };
  // Orchestrations do not wait for each other.
  const value = await callFunction(context, fun, [], new Map(kwargs).set('concurrent', true));
  return { return: knownSecrets.mask(value), retcode: context.job.retcode };
}

function masterAsMinion(context: Context): MinionServices {
  const id = masterId(context.opts);
  const runner = (name: string, kwarg: Data): Promise<Value> =>
    callFunction({ ...context, job: newJob('') }, 'saltutil.runner', [name], dict({ kwarg }));
  return {
    compilePillar: async (request) => compilePillar({ ...context, id, grains: await context.grains() }, request),
    // Every run compiles its own pillar and reads its own grains, so nothing is kept that could be stale.
    refreshPillar: async () => {},
    refreshGrains: async () => {},
    reloadModules: async () => {},
    async askMaster(request, body) {
      const field = (key: string): Value => traverse(toValue(body), [key]) ?? null;
      if (request === 'event')
        return runner('event.send', { tag: field('tag'), data: { id, tag: field('tag'), data: field('data') } });
      if (request !== 'mine.get') throw new SaltError('no-minion', 'this function runs only on a minion');
      const found: Dict = new Map();
      for (const fun of [field('names')].flat()) {
        found.set(fun, await runner('mine.get', { tgt: field('tgt'), tgt_type: field('tgt_type'), fun }));
      }
      return found;
    },
  };
}
