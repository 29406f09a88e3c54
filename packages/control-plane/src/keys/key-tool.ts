import { createInterface } from 'node:readline';
import { MasterClient, proseWriter } from '@salt-ts/client/internal';
import { type Config, openLog } from '@salt-ts/config/internal';
import { type Dict, dict, errorCode, formatError, printableLine } from '@salt-ts/core/internal';
import { printOutput } from '@salt-ts/output/internal';
import { fingerprint } from '@salt-ts/transport/internal';
import { isClustered } from '../store/location.js';
import {
  changeKey,
  generateKeyFiles,
  type KeyAct,
  keyDetails,
  type KeyList,
  keyListData,
  localFingerprints,
  matchKeys,
} from './key-actions.js';
import { changedElsewhere, forgetStrangers } from './key-changes.js';
import { KEY_STATES, type KeyState, KeyStore } from './key-store.js';

export interface KeyChange {
  readonly act: KeyAct;
  readonly globs: string;
  /** States to take keys from, beside pending. */
  readonly include: readonly KeyState[];
  readonly confirmed: boolean;
  readonly quiet: boolean;
  /** Keep the grains, pillar and mine of a minion that is shut out. */
  readonly keepData: boolean;
}

const DONE = { accept: 'accepted', reject: 'rejected', delete: 'deleted' } as const;

/** What `salt-key` does. It works on the files, or on a cluster's PostgreSQL, so it needs no running master. */
export class KeyTool {
  readonly #config: Config;
  readonly #keys: KeyStore;

  static async using<T>(config: Config, work: (tool: KeyTool) => Promise<T>): Promise<T> {
    if (!isClustered(config)) return work(new KeyTool(config));
    const { withSharedKeys } = await import('../cluster/shared-keys.js');
    return withSharedKeys(config, (keys) => work(new KeyTool(config, keys)));
  }

  constructor(config: Config, keys = new KeyStore(config.text('pki_dir'))) {
    this.#config = config;
    this.#keys = keys;
  }

  list(states: readonly KeyState[] = KEY_STATES): Promise<void> {
    return this.#show(keyListData(new Map(states.map((state) => [state, this.#keys.list(state)]))));
  }

  print(globs: string): Promise<void> {
    return this.#show(keyDetails(this.#keys, matchKeys(this.#keys, KEY_STATES, globs), (pem) => pem));
  }

  finger(globs: string): Promise<void> {
    const hashType = this.#config.text('hash_type');
    const found = keyDetails(this.#keys, matchKeys(this.#keys, KEY_STATES, globs), (pem) => fingerprint(pem, hashType));
    const local = localFingerprints(this.#keys, globs, hashType);
    return this.#show(local.size > 0 ? found.set('local', local) : found);
  }

  async generate(folder: string, name: string): Promise<void> {
    const pem = await generateKeyFiles(folder, name);
    await printOutput(dict({ return: fingerprint(pem, this.#config.text('hash_type')) }), 'nested', this.#config.opts);
  }

  /** Resolves to the exit code. */
  async change(change: KeyChange): Promise<number> {
    const { act, globs, keepData } = change;
    const keys = this.#keys;
    const list = matchKeys(keys, statesTakenBy(change), globs);
    const shown = [...list].flatMap(([state, ids]) =>
      ids.map((id) => ({ state, id, pem: keys.read(state, id)[0]?.pem })),
    );
    const declined = await propose(this.#config, change, list);
    if (declined !== undefined) return declined;

    const changed: string[] = [];
    for (const { state, id, pem } of shown) {
      try {
        changeKey(keys, act, state, id, pem);
        changed.push(id);
      } catch (error) {
        process.stderr.write(`${printableLine(formatError(error))}\n`);
      }
    }
    const overtaken = await keys.save([...new Set(changed)]);
    if (overtaken.length > 0) process.stderr.write(`${printableLine(formatError(changedElsewhere(overtaken)))}\n`);
    const ids = [...new Set(changed)].filter((id) => !overtaken.includes(id));
    await this.#tellMaster(ids, act, keepData);
    reportDone(this.#config, change, ids);
    return Number(changed.length < shown.length || overtaken.length > 0);
  }

  #show(data: Dict): Promise<void> {
    return printOutput(data, 'key', this.#config.opts);
  }

  async #tellMaster(ids: string[], act: KeyAct, keepData: boolean): Promise<void> {
    try {
      const client = await MasterClient.connect(this.#config.text('sock_dir'));
      await client.ask('keys.changed', { ids, act, keepData }).finally(() => client.close());
    } catch (error) {
      if (errorCode(error) !== 'master-down') throw error;
      // A lone master does this when it starts, but in a cluster the others go on.
      if (!isClustered(this.#config) || act === 'accept') return;
      const master = await (await import('../master.js')).openMaster(this.#config, openLog(this.#config));
      await forgetStrangers(master, ids, keepData).finally(() => master.close());
    }
  }
}

export function statesTakenBy({ act, include }: KeyChange): KeyState[] {
  return KEY_STATES.filter(
    (one) => act === 'delete' || one === 'pending' || (include.includes(one) && one !== DONE[act]),
  );
}

function sayer({ opts }: Config, { quiet, confirmed }: KeyChange): (text: string) => void {
  return quiet && confirmed ? (): void => {} : proseWriter(opts);
}

/** Shows the keys, and asks. Gives the exit code when nothing is to be changed. */
export async function propose(config: Config, change: KeyChange, list: KeyList): Promise<number | undefined> {
  const { act, globs, confirmed, quiet } = change;
  const say = sayer(config, change);
  if (list.size === 0) {
    say(`The key glob '${printableLine(globs)}' does not match any ${act === 'delete' ? '' : 'unaccepted '}keys.`);
    return 0;
  }
  say(`The following keys are going to be ${DONE[act]}:`);
  if (!quiet || !confirmed) await printOutput(keyListData(list), 'key', config.opts);
  const answer = confirmed || (await confirm(act !== 'delete'));
  if (answer === undefined)
    process.stderr.write('\nNo answer came, so nothing was changed. To go on unasked, give -y.\n');
  return answer ? undefined : Number(answer === undefined);
}

export function reportDone(config: Config, change: KeyChange, ids: readonly string[]): void {
  for (const id of ids) sayer(config, change)(`Key for minion ${id} ${DONE[change.act]}.`);
}

/** Undefined when the input ends without an answer. */
async function confirm(byDefault: boolean): Promise<boolean | undefined> {
  process.stdout.write(`Proceed? ${byDefault ? '[n/Y]' : '[N/y]'} `);
  for await (const line of createInterface({ input: process.stdin }))
    return line.trim() === '' ? byDefault : /^\s*y/i.test(line);
  return undefined;
}
