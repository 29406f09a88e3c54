import { EventEmitter } from 'node:events';
import type { Session } from '@salt-ts/transport/internal';

/** One id may have a daemon and several `salt-call`s. Past this many, its oldest session is closed. */
const MAX_SESSIONS_PER_MINION = 128;

interface Connected {
  readonly publicKey: Uint8Array;
  readonly sessions: Set<Session>;
  jobSession?: Session | undefined;
  /** A daemon's request session, until its job session follows. */
  joining?: Session | undefined;
  release: string;
  address?: string | undefined;
}

export interface Arrival {
  readonly id: string;
  readonly publicKey: Uint8Array;
  readonly release: string;
  readonly address?: string | undefined;
}

/**
 * Which minions are connected. Emits `joining` with an id when its job session is expected, and `change` when that
 * comes, goes, or is no longer expected.
 */
export class Presence extends EventEmitter<{ joining: [id: string]; change: [id: string] }> {
  readonly #minions = new Map<string, Connected>();

  get size(): number {
    return this.#minions.size;
  }

  ids(): string[] {
    return [...this.#minions.keys()];
  }

  /** Sorted. */
  reachableIds(): string[] {
    return this.ids()
      .filter((id) => this.isReachable(id))
      .sort();
  }

  keyOf(id: string): Uint8Array | undefined {
    return this.#minions.get(id)?.publicKey;
  }

  releaseOf(id: string): string | undefined {
    return this.#minions.get(id)?.release;
  }

  /** Of its daemon. An IPv4 peer of an IPv6 socket is given in its own form. */
  addressOf(id: string): string | undefined {
    return this.#minions.get(id)?.address?.replace(/^::ffff:(?=.*\.)/, '');
  }

  jobSession(id: string): Session | undefined {
    return this.#minions.get(id)?.jobSession;
  }

  /** Whether a job for this minion can be sent now, or in a moment. */
  isReachable(id: string): boolean {
    const minion = this.#minions.get(id);
    return (minion?.jobSession ?? minion?.joining) !== undefined;
  }

  addRequestSession(arrival: Arrival, session: Session, isDaemon: boolean): void {
    const minion = this.#add(arrival, session);
    if (isDaemon) Object.assign(minion, { joining: session, address: arrival.address });
    this.#removeOnClose(arrival.id, minion, session);
    if (isDaemon) this.emit('joining', arrival.id);
  }

  addJobSession(arrival: Arrival, session: Session): void {
    const minion = this.#add(arrival, session);
    const replaced = minion.jobSession;
    Object.assign(minion, {
      jobSession: session,
      joining: undefined,
      release: arrival.release,
      address: arrival.address,
    });
    replaced?.close('another minion with this id and key has connected');
    this.#removeOnClose(arrival.id, minion, session);
    this.emit('change', arrival.id);
  }

  disconnect(id: string, reason: string): void {
    for (const session of this.#minions.get(id)?.sessions ?? []) session.close(reason);
  }

  #add({ id, publicKey, release }: Arrival, session: Session): Connected {
    const known = this.keyOf(id);
    if (known && Buffer.compare(known, publicKey) !== 0) this.disconnect(id, 'its key was replaced');
    const minion = this.#minions.get(id) ?? { publicKey, release, sessions: new Set() };
    this.#minions.set(id, minion);
    if (minion.sessions.add(session).size > MAX_SESSIONS_PER_MINION) {
      minion.sessions.values().next().value?.close('this minion has too many sessions');
    }
    return minion;
  }

  #removeOnClose(id: string, minion: Connected, session: Session): void {
    session.onClose(() => {
      minion.sessions.delete(session);
      if (minion.sessions.size === 0 && this.#minions.get(id) === minion) this.#minions.delete(id);
      for (const role of ['jobSession', 'joining'] as const) {
        if (minion[role] !== session) continue;
        minion[role] = undefined;
        this.emit('change', id);
      }
    });
  }
}
