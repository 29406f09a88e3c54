import type { KeyObject } from 'node:crypto';
import { SaltCipher } from '../wire/cipher.js';
import { parseRsaPublicKey } from '../wire/rsa.js';
import { verifyX931 } from '../wire/x931.js';

/** So many requests are always remembered, and beyond them those of the last minute, up to the second figure. */
const [FEWEST_REMEMBERED, MOST_REMEMBERED] = [64, 16_384];
const REMEMBERED_SECONDS = 60;

/** What a minion was given when it signed in, and what it has sent under that. */
export class MinionSession {
  readonly cipher: SaltCipher = new SaltCipher();
  readonly pem: string;
  readonly publicKey: KeyObject;
  readonly begun: number = performance.now();
  /** The time in each request, by its MAC. */
  readonly #seen = new Map<string, number>();
  #forgottenUpTo = -Infinity;
  #provedToken: Buffer | undefined;

  constructor(pem: string, publicKey: KeyObject) {
    this.pem = pem;
    this.publicKey = publicKey;
  }

  isOwnToken(token: Buffer): boolean {
    if (this.#provedToken?.equals(token)) return true;
    if (!verifyX931(this.publicKey, 'salt', token)) return false;
    this.#provedToken = token;
    return true;
  }

  /** Takes each request once. `seconds` is the minion's own clock, so the two clocks need not agree. */
  take(sealed: Buffer, seconds: number): 'new' | 'repeated' | 'too-old' {
    const mac = sealed.toString('latin1', sealed.length - 16);
    if (this.#seen.has(mac)) return 'repeated';
    if (seconds <= this.#forgottenUpTo) return 'too-old';
    this.#seen.set(mac, seconds);
    for (const [oldMac, then] of this.#seen) {
      const room = then < seconds - REMEMBERED_SECONDS ? FEWEST_REMEMBERED : MOST_REMEMBERED;
      if (this.#seen.size <= room) break;
      this.#seen.delete(oldMac);
      this.#forgottenUpTo = Math.max(this.#forgottenUpTo, then);
    }
    return 'new';
  }
}

/** The fleet's key and each minion's. None outlives the process, so nothing recorded before a restart can be replayed. */
export class Keyring {
  readonly #lifetimeMs: number;
  readonly #sessions = new Map<string, MinionSession>();
  #fleet: { readonly cipher: SaltCipher; readonly begun: number } | undefined;

  constructor(lifetimeSeconds: number) {
    this.#lifetimeMs = lifetimeSeconds > 0 ? lifetimeSeconds * 1000 : Infinity;
  }

  get fleetCipher(): SaltCipher {
    if (!this.#fleet || this.#hasExpired(this.#fleet))
      this.#fleet = { cipher: new SaltCipher(), begun: performance.now() };
    return this.#fleet.cipher;
  }

  /** A minion that cannot read a job signs in again, and gets the new key. */
  rotateFleetKey(): void {
    this.#fleet = undefined;
  }

  sessionOf(id: string): MinionSession | undefined {
    const session = this.#sessions.get(id);
    return session && !this.#hasExpired(session) ? session : undefined;
  }

  /** A daemon, its jobs and each `salt-call` sign in apart, and all get the same session. */
  begin(id: string, pem: string): MinionSession | undefined {
    const current = this.sessionOf(id);
    if (current?.pem === pem) return current;
    const publicKey = parseRsaPublicKey(pem);
    if (!publicKey) return undefined;
    const session = new MinionSession(pem, publicKey);
    this.#sessions.set(id, session);
    return session;
  }

  end(id: string): void {
    this.#sessions.delete(id);
  }

  #hasExpired({ begun }: { readonly begun: number }): boolean {
    return performance.now() - begun > this.#lifetimeMs;
  }
}
