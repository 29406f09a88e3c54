import type { KeyObject } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { errorCode, messageOf, SaltError, VERSION, withoutBrackets } from '@salt-ts/core/internal';
import { decode, encode } from './codec/codec.js';
import { Handshake } from './crypto/noise.js';
import type { KeyPair } from './crypto/x25519.js';
import { LIMITS } from './limits.js';
import { connectLink } from './links/connect.js';
import type { Link } from './links/link.js';
import { SecureLink } from './links/secure-link.js';
import { LOGIN, PROLOGUE } from './login.js';
import { PROTOCOL_VERSION } from './protocol.js';
import { type Endorsement, proveRsaKey } from './rsa-proof.js';
import { Session } from './session.js';

export interface DialOptions {
  readonly host: string;
  /** The return port gives a request session, and the publish port a job session. */
  readonly port: number;
  readonly transport: string;
  readonly id: string;
  readonly keyPair: KeyPair;
  /** Throws to refuse the master, before the minion has said who it is. See `pinnedMaster`. */
  readonly verifyMaster: (publicKey: Uint8Array, endorsement?: Endorsement) => void;
  /** The key by which Salt knew this minion. A master that has accepted it accepts `keyPair` in its place. */
  readonly rsaKey?: KeyObject | undefined;
  /** With this, a pending key does not fail the dial: it goes on until an operator decides or the master goes. */
  readonly onPending?: (() => void) | undefined;
  /** Gets the master's time, before its key is checked. */
  readonly onClock?: ((time: number) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly timeoutMs?: number | undefined;
  readonly heartbeatMs?: number | undefined;
}

export class MasterSession extends Session {
  readonly publishPort: number;

  constructor(link: Link, publishPort: number) {
    super(link);
    this.publishPort = publishPort;
  }
}

/**
 * Opens a session to a master. Rejects with a `SaltError` coded `unreachable`, `key-pending`, `key-rejected`,
 * `key-denied`, `full` or `protocol-mismatch`, or with what `verifyMaster` threw.
 */
export async function dial(options: DialOptions): Promise<MasterSession> {
  const { signal, timeoutMs = LIMITS.handshakeMs } = options;
  LOGIN.claim(decode(claimOf(options)), 'minion');
  const link = connectLink(options.transport, { host: await resolveHost(options), port: options.port });
  const deadline = setTimeout(() => link.close(`no answer in ${timeoutMs / 1000} s`), timeoutMs);
  const abort = (): void => link.close('the attempt was given up');
  signal?.addEventListener('abort', abort);
  try {
    if (signal?.aborted) abort();
    return await logIn(link, options, () => clearTimeout(deadline));
  } catch (error) {
    link.close(messageOf(error));
    throw error instanceof SaltError && error.code !== 'bad-message' ? error : unreachable(options, messageOf(error));
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', abort);
  }
}

type Destination = Pick<DialOptions, 'host' | 'port' | 'transport'>;

export async function resolveHost(options: Destination): Promise<string> {
  const host = withoutBrackets(options.host);
  if (isIP(host)) return host;
  try {
    const found = await lookup(host, { all: true });
    // A master listens on IPv4 unless told otherwise.
    return (found.find(({ family }) => family === 4) ?? found[0])?.address ?? host;
  } catch (error) {
    throw unreachable(options, `the name does not resolve: ${errorCode(error) ?? messageOf(error)}`);
  }
}

function claimOf({ id, keyPair: { publicKey }, onPending, rsaKey }: DialOptions, transcript?: Uint8Array): Uint8Array {
  const rsa_proof = rsaKey && transcript && proveRsaKey(rsaKey, { transcript, publicKey, id });
  return encode({ id, release: VERSION, waits: onPending !== undefined, rsa_proof });
}

/** Each step sets the next one's listener before it returns, since frames may come in one burst. */
function logIn(link: Link, options: DialOptions, onAnswered: () => void): Promise<MasterSession> {
  return new Promise((resolve, reject) => {
    const listen = (on: Link, step: (frame: Uint8Array) => void): void => {
      on.onClose = (reason) => reject(new Error(reason));
      if (on.closeReason !== undefined) on.onClose(on.closeReason);
      on.onFrame = (frame) => {
        try {
          step(frame);
        } catch (error) {
          reject(error as Error);
          on.close(messageOf(error));
        }
      };
    };
    const handshake = new Handshake('initiator', PROLOGUE, options.keyPair);
    listen(link, (answer) => {
      const { version, time, endorsement } = LOGIN.choice(decode(handshake.read(answer)), 'the handshake');
      if (time !== undefined) options.onClock?.(time);
      options.verifyMaster(handshake.peerKey, endorsement);
      if (version !== PROTOCOL_VERSION) throw loginRefusal('protocol-mismatch', options);
      void link.send(handshake.write(claimOf(options, handshake.hash)));
      const secure = new SecureLink(link, handshake.split(), LIMITS.messageBytes, options.heartbeatMs);
      listen(secure, (message) => {
        const { status, publish_port = 0 } = LOGIN.verdict(decode(message), 'the verdict');
        onAnswered();
        if (status === 'accepted') resolve(new MasterSession(secure, publish_port));
        else if (status === 'key-pending' && options.onPending) options.onPending();
        else throw loginRefusal(status, options);
      });
    });
    void link.send(handshake.write(encode({ versions: [PROTOCOL_VERSION] })));
  });
}

export function unreachable({ host, port, transport }: Destination, reason: string): SaltError {
  return new SaltError('unreachable', `cannot reach the master at ${host}:${port}: ${reason}`, {
    help: `check "master" in the minion's config, and that salt-master runs there with transport ${transport}`,
  });
}

export function loginRefusal(code: string, { id, host }: Pick<DialOptions, 'id' | 'host'>): SaltError {
  const explanations = new Map([
    ['key-pending', [`has not accepted the key of ${id} yet`, `run "salt-key -a ${id}" there`]],
    ['key-rejected', [`has rejected the key of ${id}`, `"salt-key -d ${id}" there lets it apply again`]],
    ['key-denied', [`knows ${id} by another key`, `if this machine replaces that one, run "salt-key -d ${id}" there`]],
    [
      'full',
      ['takes no more minions or pending keys', 'see max_minions and max_pending_keys in its config, and its log'],
    ],
    ['unreachable', ['cannot take logins now', 'its log says why']],
    ['protocol-mismatch', [`does not speak protocol ${PROTOCOL_VERSION}`, 'upgrade the older of the two']],
  ]);
  const [what = `refused the login: ${code}`, help] = explanations.get(code) ?? [];
  return new SaltError(code, `the master at ${host} ${what}`, { help });
}
