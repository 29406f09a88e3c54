import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import {
  isMinionId,
  keyPath,
  NATIVE_FOLDER,
  parsePublicKey,
  readKeyFile,
  syncFolder,
  writeKeyFile,
} from '@salt-ts/transport/internal';

/** Each state of a key, with its folder in `pki_dir`. The folders' names are also the keys of `salt-key`'s output. */
export const KEY_FOLDERS = {
  accepted: 'minions',
  pending: 'minions_pre',
  rejected: 'minions_rejected',
  denied: 'minions_denied',
} as const;

export type KeyState = keyof typeof KEY_FOLDERS;
export const KEY_STATES = Object.keys(KEY_FOLDERS) as readonly KeyState[];

export interface StoredKey {
  readonly path: string;
  readonly pem: string;
  /** Undefined for a key of another kind, such as Salt's RSA. */
  readonly publicKey: Uint8Array | undefined;
}

/** The minions' keys: one file each, in the folder of its state. An id may have one of Salt's keys and one of ours. */
export class KeyStore {
  readonly pkiDir: string;

  constructor(pkiDir: string) {
    this.pkiDir = pkiDir;
  }

  createFolders(): void {
    for (const folder of Object.values(KEY_FOLDERS))
      mkdirSync(join(this.pkiDir, folder), { recursive: true, mode: 0o700 });
  }

  /** Sorted. */
  list(state: KeyState): string[] {
    return [...new Set(this.folders(state).flatMap(namesIn))].filter(isMinionId).sort();
  }

  /** Ours first. */
  read(state: KeyState, id: string): StoredKey[] {
    if (!isMinionId(id)) throw new SaltError('bad-id', `"${id}" cannot be a minion's id`);
    return this.folders(state).flatMap((folder) => {
      const path = join(folder, id);
      const pem = readKeyFile(path);
      return pem === undefined ? [] : { path, pem, publicKey: parsePublicKey(pem) };
    });
  }

  /** The id's key of our kind. */
  publicKey(state: KeyState, id: string): Uint8Array | undefined {
    return this.read(state, id).find((key) => key.publicKey)?.publicKey;
  }

  /** Without `flush` it does not wait for the disk, which would stall a storm of logins. Such a minion applies again. */
  write(state: KeyState, id: string, pem: string, { flush = true } = {}): void {
    writeKeyFile(this.#makeRoom(state, id, parsePublicKey(pem) !== undefined), pem, { flush });
  }

  /** Replaces only a key of the same kind. */
  move(id: string, from: KeyState, to: KeyState): void {
    for (const { path, publicKey } of this.read(from, id))
      relocate(path, this.#makeRoom(to, id, publicKey !== undefined));
  }

  /** Ours last, so that an RSA key which it outranks does not count again in between. */
  delete(state: KeyState, id: string): void {
    for (const { path } of this.read(state, id).reverse()) {
      changing(path, () => rmSync(path, { force: true }));
    }
  }

  /** Learns what other masters have done to these ids' keys. Files are read afresh anyway. */
  async refresh(_ids: readonly string[]): Promise<void> {}

  /**
   * Resolves once the changes to these ids, made in this turn, hold on every master. For files that is at once.
   * Gives the ids whose change is dropped, because another master changed them first.
   */
  async save(_ids: readonly string[]): Promise<string[]> {
    return [];
  }

  folders(state: KeyState): string[] {
    return [join(this.pkiDir, NATIVE_FOLDER, KEY_FOLDERS[state]), join(this.pkiDir, KEY_FOLDERS[state])];
  }

  /** The path for a key. An RSA key goes where Salt looks for it, so one of ours that is there moves aside. */
  #makeRoom(state: KeyState, id: string, isNative: boolean): string {
    if (isNative) return keyPath(this.pkiDir, join(KEY_FOLDERS[state], id));
    const [native, usual] = this.folders(state).map((folder) => join(folder, id)) as [string, string];
    if (parsePublicKey(readKeyFile(usual) ?? '')) relocate(usual, native);
    return usual;
  }
}

function relocate(from: string, to: string): void {
  changing(from, () => {
    mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
    // A login wrote it without waiting for the disk.
    syncFolder(from);
    renameSync(from, to);
    syncFolder(dirname(to));
  });
}

function changing(path: string, change: () => void): void {
  try {
    change();
    syncFolder(dirname(path));
  } catch (error) {
    throw accessFailure(`cannot change the key ${path}`, error);
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [] : entry.name));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw accessFailure(`cannot list the keys in ${folder}`, error);
  }
}

function accessFailure(what: string, error: unknown): SaltError {
  return new SaltError('key-store-failed', `${what}: ${errorCode(error) ?? messageOf(error)}`, {
    help: "run this as root or as the master's user",
  });
}
