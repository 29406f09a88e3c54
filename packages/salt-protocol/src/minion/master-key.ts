// Which RSA key the master must hold.
import type { KeyObject } from 'node:crypto';
import { join } from 'node:path';
import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import {
  fingerprint,
  masterMismatch,
  notMasterFinger,
  notPinned,
  readKeyFile,
  writeKeyFile,
} from '@salt-ts/transport/internal';
import { rsaKeyPath } from '../wire/key-files.js';
import { parseRsaPublicKey, rsaVerify, type Signing } from '../wire/rsa.js';

/** A key that the master offers, with a second key's signature of it if the master has `master_sign_pubkey`. */
export interface Offer {
  readonly pem: string;
  readonly key: KeyObject;
  readonly voucher: string | undefined;
}

const pinPath = (config: Config): string => rsaKeyPath(config.text('pki_dir'), 'minion_master.pub');

function readPublicKey(path: string): KeyObject | undefined {
  const pem = readKeyFile(path);
  const key = pem === undefined ? undefined : parseRsaPublicKey(pem);
  if (pem !== undefined && !key)
    throw new SaltError('bad-key', `${path} is not an RSA public key`, { help: 'restore it from the master' });
  return key;
}

/** Throws unless the key fits `master_finger`, and is the one seen first or is vouched for. Then it is kept. */
export function trustMaster(config: Config, offer: Offer, signing: Signing): void {
  const [wanted, actual] = [config.optionalText('master_finger'), fingerprint(offer.pem, config.text('hash_type'))];
  if (wanted && wanted.toLowerCase() !== actual) throw notMasterFinger(actual);
  const path = pinPath(config);
  const isPinned = (): boolean => readPublicKey(path)?.equals(offer.key) === true;
  const needsVoucher = config.flag('verify_master_pubkey_sign');
  if (needsVoucher && (config.flag('always_verify_signature') || !isPinned())) checkVoucher(config, offer, signing);
  if (isPinned()) return;
  writeKeyFile(path, offer.pem, { replace: needsVoucher });
  if (!needsVoucher && !isPinned()) throw notPinned(path);
}

/** Whether only a sign-in can show that the master is the right one. A native login would trust whoever answers. */
export function awaitsVoucher(config: Config): boolean {
  return config.flag('verify_master_pubkey_sign') && !config.flag('master_finger') && !readPublicKey(pinPath(config));
}

/** A refusal names no key. It can only be checked against the pinned one, which is then all that may answer. */
export function checkRefusal(config: Config, isSignedBy: (key: KeyObject) => boolean): void {
  const path = pinPath(config);
  const pinned = config.flag('verify_master_pubkey_sign') ? undefined : readPublicKey(path);
  if (pinned && !isSignedBy(pinned)) throw notPinned(path);
}

function checkVoucher(config: Config, { pem, voucher }: Offer, signing: Signing): void {
  const path = join(config.text('pki_dir'), `${config.optionalText('master_sign_key_name') ?? 'master_sign'}.pub`);
  const signer = readPublicKey(path);
  if (!signer) throw masterMismatch(`verify_master_pubkey_sign needs ${path}`, 'copy it from the master');
  if (voucher === undefined)
    throw masterMismatch("the master's key comes with no signature", 'set master_sign_pubkey on the master');
  if (!rsaVerify(signer, Buffer.from(pem), Buffer.from(voucher, 'base64'), signing))
    throw masterMismatch(`the master's key is not signed by the key in ${path}`, "compare that file with the master's");
}
