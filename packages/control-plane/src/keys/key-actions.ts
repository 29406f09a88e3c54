import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Dict, matchGlob, SaltError } from '@salt-ts/core/internal';
import {
  fingerprint,
  generateKeyPems,
  isMinionId,
  NATIVE_FOLDER,
  readKeyFile,
  writeKeyFile,
} from '@salt-ts/transport/internal';
import { KEY_FOLDERS, type KeyState, type KeyStore } from './key-store.js';

/** Ids by the state of their key. */
export type KeyList = ReadonlyMap<KeyState, readonly string[]>;

export type KeyAct = 'accept' | 'reject' | 'delete';

/** The keys in these states that one of the comma-separated globs matches. States with none are left out. */
export function matchKeys(keys: KeyStore, states: readonly KeyState[], globs: string): KeyList {
  const patterns = globs.split(',');
  const fits = (id: string): boolean => id === globs || patterns.some((glob) => matchGlob(glob, id));
  const lists = states.map((state) => [state, keys.list(state).filter(fits)] as const);
  return new Map(lists.filter(([, ids]) => ids.length > 0));
}

/** In the shape that `salt-key` prints. */
export function keyListData(list: KeyList): Dict {
  return new Map(Array.from(list, ([state, ids]) => [KEY_FOLDERS[state], [...ids]]));
}

/** As `keyListData`, with what `detail` makes of each key's PEM text. */
export function keyDetails(keys: KeyStore, list: KeyList, detail: (pem: string) => string): Dict {
  const detailsOf = (state: KeyState, ids: readonly string[]): Dict =>
    new Map(ids.map((id) => [id, detail(keys.read(state, id)[0]?.pem ?? '')]));
  return new Map(Array.from(list, ([state, ids]) => [KEY_FOLDERS[state], detailsOf(state, ids)]));
}

/** The master's own key files, by their paths in `pki_dir`. Where it has both kinds, one is in a folder. */
export function localKeys({ pkiDir }: KeyStore): Map<string, string> {
  const names = ['', `${NATIVE_FOLDER}/`, 'rsa/'].flatMap((folder) => [`${folder}master.pem`, `${folder}master.pub`]);
  return new Map(
    names.flatMap((name) => {
      const pem = readKeyFile(join(pkiDir, name));
      return pem === undefined ? [] : [[name, pem] as const];
    }),
  );
}

/** The fingerprints of the master's own key files that the globs match. */
export function localFingerprints(keys: KeyStore, globs: string, hashType: string): Dict {
  const matched = [...localKeys(keys)].filter(([name]) => globs.split(',').some((glob) => matchGlob(glob, name)));
  return new Map(matched.map(([name, pem]) => [name, fingerprint(pem, hashType)]));
}

/** Changes one key. Throws when it is no longer the one that the operator was shown. */
export function changeKey(
  keys: KeyStore,
  act: KeyAct,
  state: KeyState,
  id: string,
  shownPem: string | undefined,
): void {
  const { pem, publicKey } = keys.read(state, id)[0] ?? {};
  if (pem !== shownPem)
    throw new SaltError('key-changed', `the key of ${id} has changed since it was listed, and is left alone`);
  if (act === 'accept' && !pem?.includes(' PUBLIC KEY-----')) {
    throw new SaltError('bad-key', `the key file of ${id} holds no public key`, {
      help: `delete it with "salt-key -d ${id}"`,
    });
  }
  // This is how an operator lets a minion go back to Salt's protocol: its key of our kind must not outrank this one.
  if (act === 'accept' && state === 'denied' && !publicKey) keys.delete('accepted', id);
  if (act === 'delete') keys.delete(state, id);
  else keys.move(id, state, act === 'accept' ? 'accepted' : 'rejected');
}

/** Writes `<name>.pem` and `<name>.pub`, and gives the public key. It never replaces a file. */
export async function generateKeyFiles(folder: string, name: string): Promise<string> {
  if (!isMinionId(name))
    throw new SaltError('bad-id', `"${name}" cannot name a key`, { help: 'give the folder with --gen-keys-dir' });
  const [privatePath, publicPath] = [join(folder, `${name}.pem`), join(folder, `${name}.pub`)];
  const taken = [privatePath, publicPath].find((path) => existsSync(path));
  if (taken)
    throw new SaltError('key-exists', `${taken} already exists`, { help: 'move it away, or choose another name' });
  const { privatePem, publicPem } = await generateKeyPems();
  writeKeyFile(privatePath, privatePem, { mode: 0o400, replace: false });
  writeKeyFile(publicPath, publicPem, { replace: false });
  return publicPem;
}
