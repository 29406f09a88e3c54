import { type FSWatcher, watch } from 'node:fs';
import { messageOf } from '@salt-ts/core/internal';
import { type Applicant, isMinionId, type Refusal } from '@salt-ts/transport/internal';
import type { Services } from '../services.js';
import { type AutomaticVerdict, automaticVerdict } from './autosign.js';
import { type Candidate, isSameKey, nativeCandidate } from './candidate.js';
import type { KeyState, StoredKey } from './key-store.js';

type Verdict = Exclude<Refusal, 'unreachable'> | 'accepted';

const AUTH_ACTS = {
  accepted: 'accept',
  'key-pending': 'pend',
  'key-rejected': 'reject',
  'key-denied': 'denied',
  full: 'full',
} as const;
const RECOUNT_MS = 1000;

/** Decides who gets in, and shuts a minion out as soon as its key is no longer accepted. */
export class Admission {
  readonly #services: Services;
  /** Minions that wait on an open connection for their pending key. */
  readonly #held = new Map<string, { applicant: Applicant; candidate: Candidate; letIn: () => void }>();
  readonly #counts = new Map<KeyState, { count: number; at: number }>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** Calls `letIn` if and when the key is accepted. */
  async consider(applicant: Applicant, letIn: () => void): Promise<void> {
    const { id } = applicant;
    const candidate = nativeCandidate(applicant);
    const verdict = await this.judge(candidate);
    if (verdict === 'accepted') return letIn();
    if (verdict !== 'key-pending' || !applicant.waits) return applicant.refuse(verdict);
    this.#held.get(id)?.applicant.refuse('key-pending');
    this.#held.set(id, { applicant, candidate, letIn });
    applicant.hold(() => this.#held.get(id)?.applicant === applicant && this.#held.delete(id));
  }

  /** Decides on a key, and files it. */
  async judge(candidate: Candidate): Promise<Verdict> {
    const { config, events, keys, log } = this.#services;
    const { id } = candidate;
    await keys.refresh([id]);
    const isSettled = this.#isFiled('accepted', candidate) !== undefined;
    const automatic = isSettled ? undefined : await automaticVerdict(this.#services, id);
    let verdict: Verdict;
    do verdict = this.#decide(candidate, automatic);
    while ((await keys.save([id])).length > 0);
    log[verdict === 'accepted' ? 'debug' : verdict === 'key-pending' ? 'info' : 'warning'](
      `login of ${id}: ${verdict}`,
    );
    if (config.flag('auth_events')) {
      const result = verdict === 'accepted' || verdict === 'key-pending';
      events.emit('salt/auth', { result, act: AUTH_ACTS[verdict], id, pub: candidate.pem });
    }
    return verdict;
  }

  /** Brings a minion's connections in line with its key files. */
  enforce(id: string): void {
    const { keys, presence } = this.#services;
    const publicKey = presence.keyOf(id);
    if (publicKey && !isSameKey(keys.read('accepted', id)[0], publicKey))
      presence.disconnect(id, 'its key is no longer accepted');
    const held = this.#held.get(id);
    if (!held || this.#isFiled('pending', held.candidate)) return;
    this.#held.delete(id);
    if (keys.read('rejected', id).length > 0) held.applicant.refuse('key-rejected');
    else if (!this.#isFiled('accepted', held.candidate)) held.applicant.refuse('key-pending');
    else if (this.#isFull(id)) held.applicant.refuse('full');
    else held.letIn();
  }

  /** Follows key files that are changed by hand. Returns the way to stop. */
  watchFiles(): () => void {
    const { keys, log } = this.#services;
    const onChange = (_event: string, id: string | null): void => {
      try {
        if (id !== null && isMinionId(id)) this.enforce(id);
      } catch (error) {
        log.error(messageOf(error));
      }
    };
    const watchers = [...keys.folders('accepted'), ...keys.folders('pending')].flatMap((folder): FSWatcher[] => {
      try {
        return [watch(folder, onChange).on('error', (error) => log.warning(error.message))];
      } catch (error) {
        log.debug(`only the periodic check covers ${folder}: ${messageOf(error)}`);
        return [];
      }
    });
    return () => watchers.forEach((watcher) => watcher.close());
  }

  /** The ids that `enforce` could have something to do for. */
  connectedIds(): string[] {
    return [...this.#services.presence.ids(), ...this.#held.keys()];
  }

  /** An id has one key that counts. Once it has one of ours, its RSA key is kept only for a return to Salt's master. */
  #decide(candidate: Candidate, automatic: AutomaticVerdict): Verdict {
    const { keys, log } = this.#services;
    const { id, isNative } = candidate;
    const file = (state: KeyState): void => keys.write(state, id, candidate.pem, { flush: false });
    const accept = (): Verdict => {
      if (this.#isFull(id)) return 'full';
      file('accepted');
      keys.delete('pending', id);
      return 'accepted';
    };
    if (keys.read('rejected', id).length > 0) return 'key-rejected';

    const [accepted] = keys.read('accepted', id);
    if (isSameKey(accepted, candidate.publicKey)) return this.#isFull(id) ? 'full' : 'accepted';
    if (accepted && !accepted.publicKey && candidate.proves(accepted.pem)) {
      log.info(`${id} has proved its RSA key from Salt, and its salt-ts key takes that one's place`);
      return accept();
    }
    const isPending = this.#isFiled('pending', candidate);
    // An operator is shown one key for an id, and accepts all that are filed with it. So rivals never share a state.
    const isRival = ({ pem, publicKey }: StoredKey): boolean =>
      (publicKey !== undefined) !== isNative && !candidate.proves(pem);
    // A file that a power cut has left short holds no id against our agent.
    const isTaken = accepted && (!isNative || accepted.pem.includes('-----END '));
    if (isTaken || isPending === false || keys.read('pending', id).some(isRival)) {
      if (keys.read('denied', id).some(isRival)) keys.delete('denied', id);
      if (!this.#isFiled('denied', candidate)) file('denied');
      return 'key-denied';
    }
    if (automatic === 'reject') {
      if (isPending) keys.move(id, 'pending', 'rejected');
      else if (this.#takeRoom('rejected')) file('rejected');
      return 'key-rejected';
    }
    if (automatic === 'accept' && !accepted) return accept();
    if (isPending) return 'key-pending';
    if (!this.#takeRoom('pending')) return 'full';
    file('pending');
    return 'key-pending';
  }

  /** Whether the id's key of this kind in this state is the given one. Undefined when it has none there. */
  #isFiled(state: KeyState, { id, publicKey, isNative }: Candidate): boolean | undefined {
    const filed = this.#services.keys.read(state, id).find((key) => (key.publicKey !== undefined) === isNative);
    return filed && isSameKey(filed, publicKey);
  }

  #isFull(id: string): boolean {
    const { config, presence } = this.#services;
    const most = config.number('max_minions');
    return most > 0 && presence.size >= most && presence.keyOf(id) === undefined;
  }

  /** Anyone may apply, so the files that strangers can cause are capped. A flood does not list the folder each time. */
  #takeRoom(state: KeyState): boolean {
    let counted = this.#counts.get(state);
    if (!counted || performance.now() - counted.at > RECOUNT_MS) {
      this.#counts.set(state, (counted = { count: this.#services.keys.list(state).length, at: performance.now() }));
    }
    return counted.count++ < this.#services.config.number('max_pending_keys');
  }
}
