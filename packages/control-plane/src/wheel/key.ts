import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { type Dict, dict, SaltError, str } from '@salt-ts/core/internal';
import { fingerprint, generateKeyPems } from '@salt-ts/transport/internal';
import {
  changeKey,
  type KeyAct,
  keyDetails,
  type KeyList,
  keyListData,
  localFingerprints,
  localKeys,
  matchKeys,
} from '../keys/key-actions.js';
import { applyKeyChanges } from '../keys/key-changes.js';
import { KEY_FOLDERS, KEY_STATES, type KeyState } from '../keys/key-store.js';
import type { Master } from '../master.js';
import { implementRunners, type RunnerContext } from '../runners/runner.js';

const match = p.strings('Globs for ids, as a list or separated by commas.');
const byFolder = p.dict('Lists of ids under `minions`, `minions_pre`, `minions_rejected` or `minions_denied`.');
const include = (state: string) => p.bool(`Take ${state} keys too.`).default(false);
const accepting = { include_rejected: include('rejected'), include_denied: include('denied') };
const rejecting = { include_accepted: include('accepted'), include_denied: include('denied') };
const hash_type = p.string('The hash. The default is the `hash_type` setting.').optional();
const keysize = p.int('Has no effect: X25519 keys have one size.').default(2048);
const print = { doc: 'The matching public keys.', params: { match } };

const specs = defineSpecs('key', {
  list: {
    doc: 'The ids whose keys are in one state.',
    params: { match: p.string('`acc`, `pre` or `un`, `rej`, `den` or `all`, or a word that starts so.') },
  },
  list_all: { doc: 'The ids by the state of their keys.', params: {} },
  name_match: { doc: 'The matching ids by the state of their keys.', params: { match } },
  accept: { doc: 'Accept the matching pending keys.', params: { match, ...accepting } },
  accept_dict: { doc: 'Accept the listed keys.', params: { match: byFolder, ...accepting } },
  reject: { doc: 'Reject the matching pending keys.', params: { match, ...rejecting } },
  reject_dict: { doc: 'Reject the listed keys.', params: { match: byFolder, ...rejecting } },
  delete: { doc: 'Delete the matching keys.', params: { match } },
  delete_dict: { doc: 'Delete the listed keys.', params: { match: byFolder } },
  print,
  key_str: print,
  master_key_str: { doc: "The master's public key.", params: {} },
  finger: { doc: 'The fingerprints of the matching keys.', params: { match, hash_type } },
  finger_master: { doc: "The fingerprint of the master's public key.", params: { hash_type } },
  gen: {
    doc: 'Make a key pair, and keep nothing of it.',
    params: { id_: p.string('Has no effect, as nothing is kept.').optional(), keysize },
  },
  gen_accept: {
    doc: 'Make a key pair, and accept its public key. Gives an empty dict if the id is accepted already.',
    params: { id_: p.string("The minion's id."), keysize, force: p.bool('Replace an accepted key.').default(false) },
  },
});

const LOCAL_KEYS = ['master.pem', 'master.pub'];
const STATE_WORDS: readonly (readonly [RegExp, KeyState])[] = [
  [/^acc/, 'accepted'],
  [/^(pre|un)/, 'pending'],
  [/^rej/, 'rejected'],
  [/^den/, 'denied'],
];

const listOf = ({ keys }: Master, states: readonly KeyState[]): Dict =>
  keyListData(new Map(states.map((state) => [state, keys.list(state)])));
const listAll = ({ master }: RunnerContext): Dict => listOf(master, KEY_STATES).set('local', [...LOCAL_KEYS]);
const matching = ({ keys }: Master, globs: readonly string[]): KeyList => matchKeys(keys, KEY_STATES, globs.join(','));

/** The ids in a dict are exact, so that one which looks like a glob picks no other. */
function listed({ keys }: Master, given: Dict): KeyList {
  const lists = Array.from(given, ([folder, ids]) => {
    const state = KEY_STATES.find((one) => KEY_FOLDERS[one] === folder);
    if (state)
      return [
        state,
        [ids]
          .flat()
          .map(str)
          .filter((id) => keys.read(state, id).length > 0),
      ] as const;
    const help = `use ${Object.values(KEY_FOLDERS).join(', ')}`;
    throw new SaltError('invalid-argument', `"${str(folder)}" is not a state of keys`, { help });
  });
  return new Map(lists);
}

type Includes = { readonly [S in 'accepted' | 'rejected' | 'denied' as `include_${S}`]?: boolean };

/** Gives the states that the chosen ids' keys are in afterwards. */
async function change(master: Master, act: KeyAct, chosen: KeyList, includes: Includes = {}): Promise<Dict> {
  const { keys } = master;
  const changed = new Set<string>();
  try {
    for (const [state, ids] of chosen) {
      if (act !== 'delete' && state !== 'pending' && !includes[`include_${state}`]) continue;
      for (const id of ids) {
        changeKey(keys, act, state, id, keys.read(state, id)[0]?.pem);
        changed.add(id);
      }
    }
  } finally {
    await applyKeyChanges(master, { ids: [...changed], act });
  }
  const named = new Set([...chosen.values()].flat());
  const after = KEY_STATES.map((state) => [state, keys.list(state).filter((id) => named.has(id))] as const);
  return keyListData(new Map(after.filter(([, ids]) => ids.length > 0)));
}

const printKeys = ({ master }: RunnerContext, args: { match: string[] }): Dict =>
  keyDetails(master.keys, matching(master, args.match), (pem) => pem);

/** The private key goes to the caller alone. */
async function generate(context: RunnerContext): Promise<{ priv: string; pub: string }> {
  const { privatePem, publicPem } = await generateKeyPems();
  context.recorded = dict({ pub: publicPem });
  return { priv: privatePem, pub: publicPem };
}

export default implementRunners(specs, {
  list(context, { match }) {
    if (match.startsWith('all')) return listAll(context);
    const state = STATE_WORDS.find(([word]) => word.test(match))?.[1];
    if (state) return listOf(context.master, [state]);
    throw new SaltError('invalid-argument', `"${match}" is not a state of keys`, {
      help: 'use acc, pre, rej, den or all',
    });
  },
  list_all: listAll,
  name_match: ({ master }, { match }) => keyListData(matching(master, match)),
  accept: ({ master }, args) => change(master, 'accept', matching(master, args.match), args),
  accept_dict: ({ master }, args) => change(master, 'accept', listed(master, args.match), args),
  reject: ({ master }, args) => change(master, 'reject', matching(master, args.match), args),
  reject_dict: ({ master }, args) => change(master, 'reject', listed(master, args.match), args),
  delete: ({ master }, { match }) => change(master, 'delete', matching(master, match)),
  delete_dict: ({ master }, { match }) => change(master, 'delete', listed(master, match)),
  print: printKeys,
  key_str: printKeys,
  master_key_str: ({ master }) => ({ local: { 'master.pub': localKeys(master.keys).get('master.pub') } }),
  finger({ master }, { match, hash_type = master.config.text('hash_type') }) {
    const found = keyDetails(master.keys, matching(master, match), (pem) => fingerprint(pem, hash_type));
    const local = localFingerprints(master.keys, match.join(','), hash_type);
    return local.size > 0 ? found.set('local', local) : found;
  },
  finger_master: ({ master }, { hash_type = master.config.text('hash_type') }) => ({
    local: localFingerprints(master.keys, 'master.pub', hash_type),
  }),
  gen: generate,
  async gen_accept(context, { id_: id, force }) {
    const { master } = context;
    const pair = await generate(context);
    if (master.keys.read('accepted', id).length > 0 && !force) return (context.recorded = dict());
    master.keys.write('accepted', id, pair.pub);
    await applyKeyChanges(master, { ids: [id], act: 'accept' });
    return pair;
  },
});
