import { type KeyObject, randomBytes } from 'node:crypto';
import type { Config } from '@salt-ts/config/internal';
import { type Dict, isDict, type Logger, SaltError, type Value } from '@salt-ts/core/internal';
import { loginRefusal, s } from '@salt-ts/transport/internal';
import { SaltCipher } from '../wire/cipher.js';
import type { RsaKeyPair } from '../wire/key-files.js';
import { parseRsaPublicKey, rsaDecrypt, rsaVerify } from '../wire/rsa.js';
import { bytesOf, unpack } from '../wire/unpack.js';
import { checkRefusal, trustMaster } from './master-key.js';
import type { ReturnPort } from './return-port.js';
import type { Settings } from './settings.js';

export interface Applicant {
  readonly config: Config;
  readonly settings: Settings;
  readonly id: string;
  /** The master's name, for messages. */
  readonly host: string;
  readonly keyPair: RsaKeyPair;
  readonly autosignGrains: Dict | undefined;
  readonly log: Logger | undefined;
}

/** What a master gives a minion whose key it has accepted. */
export interface Admission {
  readonly masterKey: KeyObject;
  readonly publishPort: number;
  readonly fleet: SaltCipher;
  /** This minion's own key for requests. An older master, such as 3006.9, has none, and uses the fleet's. */
  readonly session: SaltCipher | undefined;
}

/** The code of the error by which a sign-in tells that the master is a salt-ts one. */
export const SPEAKS_NATIVE = 'speaks-native';

const SIGNED = s.record({ load: bytesOf, sig: bytesOf });
const ACCEPTANCE = s.record({
  pub_key: s.text,
  pub_sig: s.optional(s.text),
  publish_port: (value, place) => s.count(typeof value === 'string' ? Number(value) : value, place),
  aes: bytesOf,
  session: s.optional(bytesOf),
});

export const newNonce = (): string => randomBytes(16).toString('hex');

export async function signIn(port: ReturnPort, applicant: Applicant, timeoutMs: number): Promise<Admission> {
  const { config, settings, id, keyPair, autosignGrains } = applicant;
  const { enc_algo, sig_algo } = settings.algorithms;
  const nonce = newNonce();
  // Some releases of Salt compare keys as text, and store them without the last line break.
  const pub = keyPair.publicPem.trim();
  const application = { cmd: '_auth', id, nonce, enc_algo, sig_algo, pub, autosign_grains: autosignGrains };
  const answer = await port.exchange({ enc: 'clear', load: application, version: 3 }, timeoutMs);

  const unsigned = isDict(answer) ? answer.get('load') : answer;
  if (isDict(unsigned)) throw refusal(unsigned.get('ret'), applicant);
  const { load, sig } = SIGNED(answer, 'the answer to the sign-in');
  const isSignedBy = (key: KeyObject): boolean => rsaVerify(key, load, sig, sig_algo);
  const verdict = s.dict(unpack(load), 'the answer to the sign-in');
  if (verdict.get('nonce') !== nonce) throw new SaltError('bad-message', 'the answer is to another sign-in');
  if (!verdict.has('pub_key')) {
    checkRefusal(config, isSignedBy);
    throw refusal(verdict.get('ret'), applicant);
  }

  const { pub_key: pem, pub_sig: voucher, publish_port, aes, session } = ACCEPTANCE(verdict, 'the acceptance');
  const key = parseRsaPublicKey(pem);
  if (!key || !isSignedBy(key)) throw new SaltError('bad-message', 'the answer is not signed by the key that it names');
  trustMaster(config, { pem, key, voucher }, sig_algo);
  // Unlike the answer to a ping, this cannot be taken out on the way.
  if (verdict.has('salt_ts')) throw new SaltError(SPEAKS_NATIVE, 'the master speaks the native protocol');
  if (!session && !settings.takesOldMaster) {
    const why = "it speaks version 2 of Salt's protocol, in which any other minion can read and forge its answers";
    throw new SaltError('protocol-mismatch', `cannot sign in to the master at ${applicant.host}: ${why}`, {
      help: 'upgrade its Salt, or set "minimum_auth_version: 2" here to take the risk',
    });
  }
  const cipher = (sealed: Buffer): SaltCipher =>
    new SaltCipher(rsaDecrypt(keyPair.privateKey, sealed, enc_algo).toString());
  return { masterKey: key, publishPort: publish_port, fleet: cipher(aes), session: session && cipher(session) };
}

function refusal(ret: Value | undefined, applicant: Applicant): SaltError {
  if (ret === true) return loginRefusal('key-pending', applicant);
  if (ret === 'full') return loginRefusal('full', applicant);
  const { host, id } = applicant;
  if (ret === false) {
    return new SaltError(
      'key-rejected',
      `the master at ${host} has rejected the key of ${id}, or knows it by another`,
      {
        help: `"salt-key -d ${id}" there lets it apply again`,
      },
    );
  }
  const help = 'see its log, and encryption_algorithm and signing_algorithm here';
  const why = typeof ret === 'string' ? JSON.stringify(ret.slice(0, 100)) : 'it does not sign its answers';
  return new SaltError('protocol-mismatch', `cannot sign in to the master at ${host}: ${why}`, { help });
}
