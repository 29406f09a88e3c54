import type { MasterClient } from '@salt-ts/client/internal';
import type { Config } from '@salt-ts/config/internal';
import { type Dict, dict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { printOutput } from '@salt-ts/output/internal';
import { packArguments, s } from '@salt-ts/transport/internal';
import { type KeyList, keyListData } from './key-actions.js';
import { KEY_FOLDERS, KEY_STATES, type KeyState } from './key-store.js';
import { type KeyChange, propose, reportDone, statesTakenBy } from './key-tool.js';

const idsIn = (found: Dict, states: readonly KeyState[]): [KeyState, string[]][] =>
  states.map((state) => [state, s.list(s.text)(found.get(KEY_FOLDERS[state]) ?? [], 'a list of keys')]);

/** What `salt-key` does for a user who logs in: the master does the work, as wheel calls that it judges. */
export class RemoteKeyTool {
  readonly #config: Config;
  readonly #client: MasterClient;

  constructor(config: Config, client: MasterClient) {
    this.#config = config;
    this.#client = client;
  }

  async list(states: readonly KeyState[] = KEY_STATES): Promise<void> {
    return this.#show(keyListData(new Map(idsIn(await this.#wheel('list_all'), states))));
  }

  async print(globs: string): Promise<void> {
    return this.#show(await this.#wheel('print', [globs]));
  }

  async finger(globs: string): Promise<void> {
    return this.#show(await this.#wheel('finger', [globs]));
  }

  async change(change: KeyChange): Promise<number> {
    if (change.keepData) throw new SaltError('usage', '--preserve-minions cannot be used with a login');
    const matched = idsIn(await this.#wheel('name_match', [change.globs]), statesTakenBy(change));
    const list: KeyList = new Map(matched.filter(([, ids]) => ids.length > 0));
    const declined = await propose(this.#config, change, list);
    if (declined !== undefined) return declined;
    const included = change.act === 'delete' ? [] : [...list.keys()].filter((state) => state !== 'pending');
    await this.#wheel(
      `${change.act}_dict`,
      [keyListData(list)],
      new Map(included.map((state) => [`include_${state}`, true])),
    );
    reportDone(this.#config, change, [...new Set([...list.values()].flat())]);
    return 0;
  }

  async #wheel(name: string, args: Value[] = [], kwargs = dict()): Promise<Dict> {
    const reply = await this.#client.ask('wheel.call', { fun: `key.${name}`, arg: packArguments(args, kwargs) });
    if (!reply.success) throw new SaltError('wheel-failed', str(reply.return));
    return s.dict(reply.return, `the reply to key.${name}`);
  }

  #show(data: Dict): Promise<void> {
    return printOutput(data, 'key', this.#config.opts);
  }
}
