import { messageOf } from '@salt-ts/core/internal';
import { Session } from '@salt-ts/transport/internal';
import type { Connection } from './connection.js';
import { Subscriber, type SubscriberParts } from './subscriber.js';

/** A minion that is cut off after this connects again by itself, and is asked anew. */
const NAMELESS_MS = 30_000;
const MOST_NAMELESS = 8192;

/**
 * Serves the publish port, where Salt's minions do not prove who they are. Each new connection is sent a secret of its
 * own, and belongs to the minion that returns it. Until then it gets no job, and afterwards only that minion's.
 */
export class Subscribers {
  readonly #parts: SubscriberParts;
  /** Oldest first. */
  readonly #nameless = new Set<Connection>();
  readonly #byId = new Map<string, Subscriber>();
  /** What waits for each minion to be reachable, by name. */
  readonly #waiting = new Map<string, Map<string, () => void>>();

  constructor(parts: SubscriberParts) {
    this.#parts = parts;
  }

  get(id: string): Subscriber | undefined {
    return this.#byId.get(id);
  }

  take(connection: Connection): void {
    const [oldest] = this.#nameless;
    if (oldest && this.#nameless.size >= MOST_NAMELESS) this.#drop(oldest, 'too many strangers at once');
    this.#nameless.add(connection);
    const deadline = setTimeout(() => this.#drop(connection, 'no minion answered on it'), NAMELESS_MS).unref();
    connection.onClose = () => {
      clearTimeout(deadline);
      this.#nameless.delete(connection);
    };
    connection.onSubscribe = () => {
      connection.onSubscribe = () => {};
      this.#identify(connection).catch((error: unknown) => {
        this.#parts.host.log.error(`one of Salt's minions cannot be taken in: ${messageOf(error)}`);
        connection.close(messageOf(error));
      });
    };
  }

  /** Acts once a job would reach the daemon that has just started, so that a reaction to its start is not lost. */
  whenReachable(id: string, name: string, act: () => void): void {
    const isFirst = !this.#waiting.has(id);
    const acts = (this.#waiting.get(id) ?? new Map<string, () => void>()).set(name, act);
    this.#waiting.set(id, acts);
    if (!isFirst) return;
    const release = (): void => void (this.#waiting.get(id) === acts && this.#release(id));
    setTimeout(release, NAMELESS_MS).unref();
    // The connection that is known may be that of the daemon before.
    this.get(id)
      ?.probe('test.ping')
      .then(release, () => {});
  }

  async #identify(connection: Connection): Promise<void> {
    const { host, probes } = this.#parts;
    const answer = await probes.ask(connection, 'test.version', [], NAMELESS_MS);
    const pem = answer && host.acceptedKey(answer.id);
    if (!answer || pem === undefined || !this.#nameless.delete(connection)) return;
    const { id, value } = answer;
    const subscriber = new Subscriber(this.#parts, id, connection);
    const session = new Session(subscriber);
    this.#byId.set(id, subscriber);
    session.onClose((reason) => {
      if (this.get(id) === subscriber) this.#byId.delete(id);
      host.log.debug(`${id} has left the publish port: ${reason}`);
    });
    const release = typeof value === 'string' && /^[\w.+-]{1,64}$/.test(value) ? value : 'unknown';
    const { openJobs, lacksData } = await host.attach({ id, pem, release, address: connection.address }, session);
    for (const { jid, hasRun } of openJobs) subscriber.jobs.add(jid, hasRun);
    this.#release(id);
    // It was running before this master was. By itself it would send its grains at its next start, and its mine hourly.
    if (lacksData) for (const fun of ['pillar.ls', 'mine.update']) void probes.ask(connection, fun, [], NAMELESS_MS);
  }

  #release(id: string): void {
    const acts = this.#waiting.get(id);
    this.#waiting.delete(id);
    for (const act of acts?.values() ?? []) act();
  }

  #drop(connection: Connection, reason: string): void {
    if (this.#nameless.delete(connection)) connection.close(reason);
  }
}
