import { type Data, type Dict, errorCode, formatError, SaltError, type Value } from '@salt-ts/core/internal';
import { s } from '@salt-ts/transport/internal';
import { SaltCipher } from '../wire/cipher.js';
import { rsaDecrypt, rsaVerify } from '../wire/rsa.js';
import { bytesOf, unpack } from '../wire/unpack.js';
import { signX931 } from '../wire/x931.js';
import type { ReturnPort } from './return-port.js';
import { type Admission, type Applicant, newNonce, signIn } from './sign-in.js';

export type Load = Readonly<Record<string, Data | undefined>>;

/** What the master says to a request that it cannot decrypt, or finds too old. */
const UNREAD = 'bad load';
const SEALED_PILLAR = s.record({ key: bytesOf, pillar: bytesOf });
const SIGNED_PILLAR = s.record({ data: bytesOf, sig: bytesOf });
const PILLAR = s.record({ key: bytesOf, nonce: s.text, pillar: s.dict });

/** Encrypted requests to a Salt master, across its changes of keys. */
export class Channel {
  readonly applicant: Applicant;
  /** Shows the master that this side holds the minion's private key. */
  readonly token: Buffer;
  readonly #port: ReturnPort;
  #admission: Admission;
  #renewal: Promise<Admission> | undefined;

  constructor(port: ReturnPort, applicant: Applicant, admission: Admission) {
    this.applicant = applicant;
    this.token = signX931(applicant.keyPair.privateKey, 'salt');
    this.#port = port;
    this.#admission = admission;
  }

  get admission(): Admission {
    return this.#admission;
  }

  /** Signs in again, unless that has happened since `stale` was given. A failure closes the port. */
  async renew(stale: Admission): Promise<Admission> {
    if (this.#admission !== stale) return this.#admission;
    if (!this.#renewal) this.applicant.log?.info("signing in again, for the master's new keys");
    return (this.#renewal ??= signIn(this.#port, this.applicant, this.applicant.settings.requestMs).then(
      (admission) => {
        this.#renewal = undefined;
        return (this.#admission = admission);
      },
      (error: unknown) => {
        this.#port.close(formatError(error));
        throw error;
      },
    ));
  }

  async ask(cmd: string, load: Load = {}): Promise<Value> {
    const { answer, nonce, admission } = await this.#send(cmd, load);
    const open = ({ session, fleet }: Admission): Value =>
      (session ?? fleet).open(bytesOf(answer, `the answer to ${cmd}`), nonce);
    try {
      return open(admission);
    } catch (error) {
      // The key changed while the master was at work.
      if (errorCode(error) !== 'wrong-key') throw error;
      return open(await this.renew(admission));
    }
  }

  /** A pillar comes under a key of its own, and signed. */
  async askForPillar(load: Load): Promise<Dict> {
    const { keyPair, settings } = this.applicant;
    const { enc_algo, sig_algo } = settings.algorithms;
    const { answer, nonce, admission } = await this.#send('_pillar', load);
    const sealed = SEALED_PILLAR(answer, 'the pillar');
    const cipher = new SaltCipher(rsaDecrypt(keyPair.privateKey, sealed.key, enc_algo).toString());
    const { data, sig } = SIGNED_PILLAR(cipher.open(sealed.pillar), 'the pillar');
    if (!rsaVerify(admission.masterKey, data, sig, sig_algo))
      throw new SaltError('bad-message', "the pillar does not have the master's signature");
    const signed = PILLAR(unpack(data), 'the pillar');
    if (signed.nonce !== nonce || !signed.key.equals(sealed.key))
      throw new SaltError('bad-message', 'the pillar answers another request');
    return signed.pillar;
  }

  async #send(cmd: string, load: Load): Promise<{ answer: Value; nonce: string; admission: Admission }> {
    const { id, host, settings } = this.applicant;
    const failure = (what: string, help: string): SaltError =>
      new SaltError('master-failed', `the master at ${host} ${what}`, { help });
    for (let admission = this.#admission, isRetry = false; ; isRetry = true) {
      const { session, fleet } = admission;
      const nonce = newNonce();
      // A master without session keys takes each field of this one command for an argument.
      const isBare = !session && cmd === '_file_envs';
      const credentials = isBare ? {} : { id, ts: Math.floor(Date.now() / 1000), tok: this.token };
      const sealed = (session ?? fleet).seal({ ...load, cmd, nonce, ...credentials });
      const envelope = { enc: 'aes', load: sealed, version: session ? 3 : 2, id, ...settings.algorithms };
      const answer = await this.#port.exchange(envelope, settings.requestMs).catch((error: unknown) => {
        if (errorCode(error) !== 'no-answer') throw error;
        throw failure(`did not answer ${cmd} in ${settings.requestMs / 1000} s`, 'see its load and its log');
      });
      if (typeof answer !== 'string') return { answer, nonce, admission };
      if (answer !== UNREAD) throw failure(`failed at ${cmd}: ${JSON.stringify(answer.slice(0, 200))}`, 'see its log');
      if (isRetry) throw failure(`refuses ${cmd}`, "see its log, and compare its clock with this machine's");
      admission = await this.renew(admission);
    }
  }
}
