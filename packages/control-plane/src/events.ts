import { type Data, type Dict, dict, isDict, knownSecrets, SaltError, toValue } from '@salt-ts/core/internal';
import { timestamp } from './jobs/jid.js';

export type EventListener = (tag: string, data: Dict) => void;

const MASTER_TAGS =
  /^(salt\/(job|cloud|cluster|netapi|run|wheel|auth|key|presence|event|minion|beacon|syndic|fileserver|reactor|returner|schedule)(\/|$)|minion\/refresh\/|minion_start$|__schedule_return$|\d{20}$)/;

/** Nothing may follow it: a glob for returns would also match `…/prog/a/ret/b`. */
const PROGRESS_TAG = /^salt\/job\/\d{20}\/prog\/([^/]+)\/\d+$/;

/** Listeners act on these, so they are never masked. */
const IDENTITY = new Set('id jid fun user tgt tgt_type minions missing tag cmd act pub _stamp'.split(' '));

/** Tells whoever listens what happens on the master, under Salt's tags. Nothing is kept. */
export class EventBus {
  readonly #listeners = new Set<EventListener>();
  readonly #ownOnly = new WeakSet<EventListener>();

  /** Hears the events of every master in the cluster. Returns the way to stop listening. */
  listen(listener: EventListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** For what must happen once for each event: it happens on the master where the event arose. */
  listenToOwn(listener: EventListener): () => void {
    this.#ownOnly.add(listener);
    return this.listen(listener);
  }

  emitFromOtherMaster(tag: string, data: Dict): void {
    for (const listener of this.#listeners) if (!this.#ownOnly.has(listener)) listener(tag, data);
  }

  emit(tag: string, data: Dict | Readonly<Record<string, Data | undefined>>): void {
    if (this.#listeners.size === 0) return;
    const stamped = (data instanceof Map ? new Map(data) : dict(data)).set('_stamp', timestamp());
    for (const [key, value] of stamped) if (!IDENTITY.has(key as string)) stamped.set(key, knownSecrets.mask(value));
    for (const listener of this.#listeners) listener(tag, stamped);
  }

  /** The minion's data is wrapped, so `id` is always the master's word. */
  emitFromMinion(id: string, tag: string, data: Data): void {
    const isOwn =
      ['beacon', 'returner'].some((part) => tag.startsWith(`salt/${part}/${id}/`)) ||
      PROGRESS_TAG.exec(tag)?.[1] === id;
    if (!isOwn && MASTER_TAGS.test(tag)) throw new SaltError('refused', `the tag "${tag}" is reserved for the master`);
    // As in Salt, a beacon's data is at the top level.
    const beacon = tag.startsWith('salt/beacon/') && toValue(data);
    if (isDict(beacon)) this.emit(tag, new Map(beacon).set('id', id));
    else this.emit(tag, { id, tag, data, cmd: '_minion_event', pretag: null });
  }
}
