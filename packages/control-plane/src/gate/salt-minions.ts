import { newJid } from '@salt-ts/catalog/internal';
import { type Data, errorCode, toValue, type Value } from '@salt-ts/core/internal';
import { parseArguments } from '@salt-ts/renderer/internal';
import { type MasterHost, SaltServer, type SaltServerOptions } from '@salt-ts/salt-protocol/internal';
import { ask, LIMITS, packArguments, RATE_LIMITED } from '@salt-ts/transport/internal';
import { isSameKey, rsaCandidate } from '../keys/candidate.js';
import type { Master } from '../master.js';
import { passGate } from './gate.js';
import type { Rates } from './rates.js';

/** Makes what serves Salt's own minions. They pass the same gate as ours, under the same limits. */
export function openSaltServer(master: Master, options: SaltServerOptions, rates: Rates): SaltServer {
  const { config, events } = master;
  const server = new SaltServer(hostOf(master, rates), options);
  const rotates = config.flag('rotate_aes_key');
  events.listen((tag, data) => {
    const [act, id] = [data.get('act'), data.get('id')];
    if (tag === 'salt/key' && act !== 'accept' && typeof id === 'string') server.shutOut(id, rotates);
  });
  return server;
}

function hostOf(master: Master, rates: Rates): MasterHost {
  const { admission, config, events, jobs, keys, log, presence, store } = master;

  /** Salt's minion does not repeat a request that was over its rate, so that is done for it. */
  async function charge(id: string, name: string): Promise<void> {
    for (let tries = 0; ; tries++) {
      try {
        return await rates.refusal(id, name);
      } catch (error) {
        if (errorCode(error) !== RATE_LIMITED || tries === LIMITS.rateRetries) throw error;
      }
    }
  }

  async function request(id: string, name: string, body: Data): Promise<Value> {
    await charge(id, name);
    return toValue(await passGate(master, { role: 'minion', id }, name, toValue(body)));
  }

  function acceptedKey(id: string): string | undefined {
    const [key] = keys.read('accepted', id);
    return key?.publicKey ? undefined : key?.pem;
  }

  return {
    log,
    newJid,
    acceptedKey,
    charge,
    ask: (id, name, body) => ask((one, data) => request(id, one, data), name, body),
    async judge(id, pem) {
      const candidate = rsaCandidate(id, pem);
      const verdict = await admission.judge(candidate);
      // A minion that is denied exits. One that has gone back to Salt had better wait, until an operator allows it.
      const hasGoneBack = verdict === 'key-denied' && isSameKey(keys.read('accepted', id)[1], candidate.publicKey);
      if (!hasGoneBack) return verdict;
      log.warning(
        `${id} has a salt-ts key, and is kept from Salt's protocol; to allow it: salt-key --include-denied -a ${id}`,
      );
      return 'key-pending';
    },
    async attach({ id, pem, release, address }, session) {
      presence.addJobSession({ ...rsaCandidate(id, pem), release, address }, session);
      const open = (await store.openJobs(id)).filter(({ status }) => status !== 'waiting');
      await jobs.minionIsReady(id, undefined);
      const keepsData = config.flag('minion_data_cache');
      return {
        openJobs: open.map(({ jid, status }) => ({ jid, hasRun: status === 'running' })),
        lacksData: keepsData && !(await store.minionData(id, { grains: true, pillar: false }))?.grains,
      };
    },
    announceStart(id, tag, grains) {
      const data = `${id} is connected and takes jobs`;
      events.emit(tag, { id, tag, data, cmd: '_minion_event', pretag: null, grains });
    },
    parseArguments(words) {
      const { args, kwargs } = parseArguments(words);
      return packArguments(args, kwargs);
    },
  };
}
