import { type Data, type Dict, isDict, SaltError, type Value } from '@salt-ts/core/internal';
import { isMinionId, s } from '@salt-ts/transport/internal';
import { SaltCipher } from '../wire/cipher.js';
import { pack } from '../wire/pack.js';
import { rsaEncrypt, rsaSign } from '../wire/rsa.js';
import { bytesOf } from '../wire/unpack.js';
import type { MasterHost } from './host.js';
import type { Keyring, MinionSession } from './keyring.js';
import { ALGORITHMS, type MasterIdentity, signIn } from './sign-in.js';

/** Older versions use the fleet's key for requests, so one minion could speak for another. */
const OLDEST_VERSION = 3;

const ENVELOPE = s.record({ ...ALGORITHMS, id: s.minionId, load: bytesOf });
const CREDENTIALS = s.record({ cmd: s.name, id: s.text, nonce: s.name, ts: s.number, tok: bytesOf });

/** The sender has named an accepted key, or has shown that it holds one. */
export type Standing = 'signed-in' | 'proved';

export interface RequestParts {
  readonly host: MasterHost;
  readonly master: MasterIdentity;
  readonly keyring: Keyring;
  /** How old a request may be by the master's clock, in seconds. With 0, any age. */
  readonly requestTtl: number;
  readonly obey: (id: string, command: string, load: Dict) => Promise<Data>;
}

/** Answers one message on the return port. `onStanding` is told what it shows of its sender. */
export async function answer(
  parts: RequestParts,
  message: Value,
  onStanding: (standing: Standing) => void,
): Promise<Data> {
  const envelope = s.dict(message, 'a request');
  const load = envelope.get('load');
  // This is how our own minion finds out that it can use our protocol.
  if (isDict(load) && load.get('cmd') === 'ping') return { salt_ts: true };
  if ((s.optional(s.count)(envelope.get('version'), 'version') ?? 0) < OLDEST_VERSION) {
    const id = isDict(load) ? load.get('id') : undefined;
    const who = typeof id === 'string' && isMinionId(id) ? id : 'a peer';
    throw new SaltError(
      'too-old',
      `${who} speaks a version before ${OLDEST_VERSION}; upgrade its Salt to 3007.8 or later`,
    );
  }
  if (envelope.get('enc') === 'aes') return answerMinion(parts, envelope, onStanding);
  if (isDict(load) && load.get('cmd') === '_auth')
    return signIn(parts.host, parts.master, parts.keyring, load, () => onStanding('signed-in'));
  throw new SaltError('refused', 'only a sign-in may come unencrypted');
}

async function answerMinion(
  parts: RequestParts,
  envelope: Dict,
  onStanding: (standing: Standing) => void,
): Promise<Data> {
  const { id, load: sealed, enc_algo, sig_algo } = ENVELOPE(envelope, 'a request');
  const session = parts.keyring.sessionOf(id);
  if (!session || session.pem !== parts.host.acceptedKey(id))
    throw new SaltError('wrong-key', `${id} has not signed in with an accepted key`);
  const load = s.dict(session.cipher.open(sealed), 'a load');
  const { cmd, nonce } = authenticate(parts, id, session, sealed, load);
  onStanding('proved');
  const reply = await parts.obey(id, cmd, load);
  if (cmd !== '_pillar') return session.cipher.seal(reply, nonce);

  const oneOff = new SaltCipher();
  const key = rsaEncrypt(session.publicKey, oneOff.key, enc_algo);
  const data = pack({ key, pillar: reply, nonce });
  return { key, pillar: oneOff.seal({ data, sig: rsaSign(parts.master.privateKey, data, sig_algo) }) };
}

function authenticate(
  { keyring, requestTtl }: RequestParts,
  id: string,
  session: MinionSession,
  sealed: Buffer,
  load: Dict,
): { cmd: string; nonce: string } {
  const credentials = CREDENTIALS(load, 'a load');
  const refusal = (what: string): SaltError => new SaltError('refused', `${credentials.cmd} from ${id} ${what}`);
  if (credentials.id !== id || !session.isOwnToken(credentials.tok)) throw refusal("is in another's name");
  if (requestTtl > 0 && Date.now() / 1000 - credentials.ts > requestTtl)
    throw refusal('is older than request_server_ttl; check its clock');
  const novelty = session.take(sealed, credentials.ts);
  if (novelty === 'new') return credentials;
  // Its clock may have been put back. Under a new key nothing old can be replayed, so its next try passes.
  if (novelty === 'too-old') keyring.end(id);
  throw refusal(novelty === 'repeated' ? 'has come before' : 'is older than those before it');
}
