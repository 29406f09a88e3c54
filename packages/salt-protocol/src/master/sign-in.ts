import { createHash, type KeyObject } from 'node:crypto';
import { type Data, type Dict, SaltError } from '@salt-ts/core/internal';
import { s } from '@salt-ts/transport/internal';
import type { RsaKeyPair } from '../wire/key-files.js';
import { pack } from '../wire/pack.js';
import {
  type Encryption,
  ENCRYPTIONS,
  parseRsaPublicKey,
  rsaDecrypt,
  rsaEncrypt,
  rsaPublicPem,
  rsaSign,
  type Signing,
  SIGNINGS,
} from '../wire/rsa.js';
import { bytesOf } from '../wire/unpack.js';
import { signX931 } from '../wire/x931.js';
import type { MasterHost } from './host.js';
import type { Keyring } from './keyring.js';

export interface MasterIdentity extends RsaKeyPair {
  readonly publishPort: number;
  /** For `master_sign_pubkey`: a second key that signs the public one, or that signature ready made, in base64. */
  readonly voucher?: KeyObject | string | undefined;
}

export const ALGORITHMS = { enc_algo: s.oneOf(...ENCRYPTIONS), sig_algo: s.oneOf(...SIGNINGS) };

const APPLICATION = s.record({
  ...ALGORITHMS,
  id: s.minionId,
  pub: s.text,
  nonce: s.name,
  token: s.optional(bytesOf),
});
const [FEWEST_BITS, MOST_BITS] = [2048, 16_384];
const REFUSALS = { 'key-pending': true, 'key-rejected': false, 'key-denied': false, full: 'full' } as const;

/** Answers `_auth`. Anyone can send it, but only the holder of the private key can read the keys in the answer. */
export async function signIn(
  host: MasterHost,
  master: MasterIdentity,
  keyring: Keyring,
  load: Dict,
  onAccepted: () => void,
): Promise<Data> {
  const { id, pub, nonce, token, enc_algo, sig_algo } = APPLICATION(load, '_auth');
  const signed = (fields: Record<string, Data | undefined>): Data => {
    // Under the signature, `salt_ts` tells our own minion that it must not settle for this protocol.
    const packed = pack({ ...fields, nonce, salt_ts: true });
    return { enc: 'clear', load: packed, sig: rsaSign(master.privateKey, packed, sig_algo) };
  };
  const offered = parseRsaPublicKey(pub);
  const bits = offered?.asymmetricKeyDetails?.modulusLength ?? 0;
  if (!offered || bits < FEWEST_BITS || bits > MOST_BITS)
    throw new SaltError('bad-key', `${id} has no RSA key of ${FEWEST_BITS} to ${MOST_BITS} bits`);

  // Written anew, so that nothing but the key reaches a file. Salt's files have no last line break.
  const verdict = await host.judge(id, rsaPublicPem(offered).trim());
  if (verdict !== 'accepted' && verdict !== 'unreachable') return signed({ ret: REFUSALS[verdict] });
  const pem = verdict === 'accepted' ? host.acceptedKey(id) : undefined;
  const session = pem === undefined ? undefined : keyring.begin(id, pem);
  // As for a pending key, the minion waits and tries again.
  if (!session) return signed({ ret: true });
  onAccepted();

  const forMinion = (secret: Uint8Array | string): Buffer => rsaEncrypt(session.publicKey, secret, enc_algo);
  const fleetKey = keyring.fleetCipher.key;
  const publicPem = master.publicPem.trim();
  const secret = token && readToken(master, token, enc_algo);
  return signed({
    enc: 'pub',
    pub_key: publicPem,
    pub_sig: vouchFor(publicPem, master, sig_algo),
    publish_port: master.publishPort,
    aes: forMinion(fleetKey),
    session: forMinion(session.cipher.key),
    token: secret && forMinion(secret),
    sig: signX931(master.privateKey, createHash('sha256').update(fleetKey).digest('hex')),
  });
}

/** A minion that has pinned another master gets no token back, and says so itself. */
function readToken({ privateKey }: MasterIdentity, token: Buffer, algorithm: Encryption): Buffer | undefined {
  try {
    return rsaDecrypt(privateKey, token, algorithm);
  } catch {
    return undefined;
  }
}

function vouchFor(publicPem: string, { voucher }: MasterIdentity, algorithm: Signing): string | undefined {
  if (voucher === undefined || typeof voucher === 'string') return voucher;
  return rsaSign(voucher, Buffer.from(publicPem), algorithm).toString('base64');
}
