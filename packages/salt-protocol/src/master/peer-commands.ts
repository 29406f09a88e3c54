import { setTimeout as sleep } from 'node:timers/promises';
import { type Dict, dict, messageOf, str } from '@salt-ts/core/internal';
import { s } from '@salt-ts/transport/internal';
import { type Commands, unlessRefused } from './command.js';
import type { MasterHost } from './host.js';

/** A minion that has waited a minute for an answer would publish its job again. */
const LONGEST_ANSWER_MS = 40_000;
const KEPT_MS = 60_000;

const CALL = { fun: s.name, arg: s.list(s.any) };
const RUNNER_CALL = s.record(CALL);
const PUBLICATION = s.record({ ...CALL, tgt: s.oneOrMany(s.text), tgt_type: s.name, ret: s.any, tmo: s.any });

/** `publish.*`. Salt's minion publishes with one command, and then polls for the returns with another. */
export function peerCommands(host: MasterHost): Commands {
  /** By the asker's id and the ticket that it was given. */
  const returns = new Map<string, Dict>();
  return {
    async minion_pub(ask, load, id) {
      const { tmo, ret, arg, ...job } = PUBLICATION(load, 'minion_pub');
      const timeout = Number(str(tmo)) || 0;
      const jid = host.newJid();
      const request = ask('peer.publish', { ...job, arg: host.parseArguments(arg), ret: str(ret ?? ''), timeout });
      const finished = request.then(
        (found) => {
          returns.set(`${id}/${jid}`, found);
          setTimeout(() => returns.delete(`${id}/${jid}`), KEPT_MS + timeout * 1000).unref();
          return [...found.keys()];
        },
        // The gate has logged why. As in Salt, the minion gets an empty dict.
        () => [],
      );
      // With a name that never returns, the minion polls until its own timeout.
      const minions = await Promise.race([finished, sleep(LONGEST_ANSWER_MS, [''], { ref: false })]);
      return minions.length > 0 ? { jid, minions } : {};
    },

    async pub_ret(_ask, load, id) {
      const found = returns.get(`${id}/${str(load.get('jid') ?? '')}`) ?? [];
      return new Map(Array.from(found, ([minion, ret]) => [minion, dict({ ret })]));
    },

    minion_runner(ask, load) {
      const { fun, arg } = RUNNER_CALL(load, 'minion_runner');
      // A failure is the answer, since a minion that got none would call the runner again.
      return unlessRefused(ask('peer.runner', { fun, arg: host.parseArguments(arg) }), {}).catch(messageOf);
    },
  };
}
