import { join } from 'node:path';
import { SaltError } from '@salt-ts/core/internal';
import { fingerprint, parsePublicKey, publicKeyPem } from './crypto/pem.js';
import { keyPath, readKeyFile, readRsaFile, writeKeyFile } from './pki.js';
import { type Endorsement, isEndorsed } from './rsa-proof.js';

const NEW_KEY_HELP = 'if the master really has a new key, delete that file';

export const masterMismatch = (message: string, help: string): SaltError =>
  new SaltError('master-key-mismatch', message, { help });

export const notMasterFinger = (actual: string): SaltError =>
  masterMismatch(
    `the master's key has the fingerprint ${actual}, which is not master_finger`,
    'compare it with "salt-key -F" on the master',
  );

export const notPinned = (path: string): SaltError =>
  masterMismatch(`the master's key is not the one in ${path}`, NEW_KEY_HELP);

/**
 * The usual `verifyMaster`: the key must fit `master_finger`, if set, and the one seen first, which is kept.
 * Where those name the master's RSA key, that key must endorse this one. Without `keeps`, nothing is written.
 */
export function pinnedMaster(
  pkiDir: string,
  masterFinger?: string,
  hashType?: string,
  { keeps = true } = {},
): (key: Uint8Array, endorsement?: Endorsement) => void {
  return (key, endorsement) => {
    const pem = publicKeyPem(key);
    const isEndorsedBy = (rsaPem: string): boolean => endorsement !== undefined && isEndorsed(rsaPem, key, endorsement);
    const fits = (one: string): boolean => fingerprint(one, hashType) === masterFinger?.toLowerCase();
    if (masterFinger && !fits(pem) && !(endorsement && fits(endorsement.pem) && isEndorsedBy(endorsement.pem))) {
      throw notMasterFinger(fingerprint(pem, hashType));
    }
    const pinPath = (): string => keyPath(pkiDir, 'minion_master.pub');
    if (readKeyFile(pinPath()) === undefined) {
      const old = readRsaFile(pkiDir, 'minion_master.pub');
      if (old && !isEndorsedBy(old.pem))
        throw masterMismatch(`the master does not hold the RSA key in ${old.path}`, NEW_KEY_HELP);
      if (!keeps) return;
      // Such a master is known by its RSA key, to operators and to Salt's own minion.
      if (!old && endorsement && isEndorsedBy(endorsement.pem))
        writeKeyFile(join(pkiDir, 'minion_master.pub'), endorsement.pem, { replace: false });
      writeKeyFile(pinPath(), pem, { replace: false });
    }
    const path = pinPath();
    const pinned = parsePublicKey(readKeyFile(path) ?? '');
    if (!pinned || Buffer.compare(pinned, key) !== 0) throw notPinned(path);
  };
}
