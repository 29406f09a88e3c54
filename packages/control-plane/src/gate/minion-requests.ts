import { type Data, SaltError } from '@salt-ts/core/internal';
import type { RequestBody, RequestName } from '@salt-ts/transport/internal';
import { receiveUpload } from '../files/uploads.js';
import { applyKeyChanges } from '../keys/key-changes.js';
import type { Master } from '../master.js';
import { readMine } from '../mine.js';
import { publishForPeer, runForPeer } from '../peers.js';
import { pillarFor, withId } from '../pillars.js';
import type { Handler, MinionCaller } from './callers.js';

/** The only settings that a minion is told. */
const SHARED_OPTIONS = [
  ['renderer', 'failhard', 'nodegroups', 'state_auto_order', 'state_events', 'state_aggregate'],
  ['state_top', 'state_top_saltenv', 'top_file_merging_strategy', 'env_order', 'default_top'],
  ['jinja_env', 'jinja_sls_env', 'jinja_lstrip_blocks', 'jinja_trim_blocks'],
].flat();

export const MINION_HANDLERS: {
  readonly [N in RequestName]: Handler<MinionCaller, RequestBody<N>, Data | undefined | void>;
} = {
  'minion.ready': ({ jobs }, { id }, body) => jobs.minionIsReady(id, body.jobs, body.unstarted),
  'job.ack': ({ jobs }, { id }, body) => jobs.acknowledge(id, body),
  'job.progress': ({ jobs }, { id }, body) => jobs.takeProgress(id, body),
  'job.return': ({ jobs }, { id }, body) => jobs.takeReturn(id, body),
  async 'grains.push'({ config, store }, { id }, { grains }) {
    if (config.flag('minion_data_cache')) await store.setMinionData(id, { grains: withId(id, grains) });
  },
  pillar: (master, { id }, body) => pillarFor(master, id, body),
  'master.options': ({ config }) =>
    new Map([...config.opts].filter(([key]) => SHARED_OPTIONS.includes(key as string)))
      // The order of the environments matters to a minion. The master's folders are none of its business.
      .set('file_roots', new Map(Array.from(config.dict('file_roots').keys(), (saltenv) => [saltenv, []]))),
  'master.cluster': ({ cluster }) => cluster?.id ?? null,
  'jobs.open'(_master, { openJobs }) {
    if (!openJobs) throw new SaltError('refused', 'this master sends jobs on its publish port');
    openJobs();
  },
  'key.revoke'(master, { id }) {
    if (master.config.opts.get('allow_minion_key_revoke') === false) return false;
    // The session must last until this is answered.
    setImmediate(() => void revoke(master, id).catch((error: Error) => master.log.error(error.message)));
    return true;
  },

  'files.environments': ({ files }) => files.client().environments(),
  'files.manifest': ({ files }, _caller, body) => files.manifest(body),
  'files.hashes': async ({ files }, _caller, body) => (await files.hashes(body)).map((info) => info ?? null),
  'files.read': async ({ files }, _caller, body) => (await files.read(body)).map((file) => file ?? null),
  'files.range': ({ files }, _caller, body) => files.range(body),
  'files.upload': ({ config }, { id }, body) => receiveUpload(config, id, body),

  'mine.set': ({ store }, { id }, { entries, clear = false }) => store.setMine(id, entries, clear),
  'mine.delete': ({ store }, { id }, { name }) => store.deleteMine(id, name),
  'mine.get': (master, { id }, body) => readMine(master, body, id),

  'peer.publish': (master, { id }, body) => publishForPeer(master, id, body),
  'peer.runner': (master, { id }, body) => runForPeer(master, id, body),

  event: ({ events }, { id }, { tag, data }) => events.emitFromMinion(id, tag, data),
};

async function revoke(master: Master, id: string): Promise<void> {
  master.keys.delete('accepted', id);
  await applyKeyChanges(master, { ids: [id], act: 'delete' });
}
