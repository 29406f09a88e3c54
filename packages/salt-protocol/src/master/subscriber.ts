import { type Data, messageOf, type Value } from '@salt-ts/core/internal';
import { decodePush, Link, PUSHES } from '@salt-ts/transport/internal';
import type { Connection } from './connection.js';
import { fits } from './fitting.js';
import type { MasterHost } from './host.js';
import { JobWatch } from './job-watch.js';
import type { Probes } from './probes.js';
import type { Match, Publisher } from './publisher.js';

const ANSWER_MS = 60_000;

export interface SubscriberParts {
  readonly host: MasterHost;
  readonly probes: Probes;
  readonly publisher: Publisher;
}

/** A daemon's connection to the publish port. To the master it is the link of a job session, like any other. */
export class Subscriber extends Link {
  readonly jobs: JobWatch;
  readonly #parts: SubscriberParts;
  readonly #id: string;
  readonly #connection: Connection;

  constructor(parts: SubscriberParts, id: string, connection: Connection) {
    super(0);
    this.#parts = parts;
    this.#id = id;
    this.#connection = connection;
    connection.onClose = (reason) => this.close(reason);
    this.jobs = new JobWatch({
      ask: (name, body) => parts.host.ask(id, name, body),
      probe: (fun, arg) => this.probe(fun, arg),
      // The minion connects again, and its open jobs are then taken up anew.
      onFailure: (error) => this.close(messageOf(error)),
    });
  }

  async send(message: Uint8Array): Promise<void> {
    if (this.closeReason !== undefined) return;
    try {
      const push = decodePush(message);
      if (push?.name !== 'job') return;
      const order = PUSHES.job(push.body, 'a job');
      // Whatever is published is under the fleet's key. The master's data may be old or missing, so the minion decides.
      if (order.match && !(await this.#fits(order.match)))
        return void (await this.#parts.host.ask(this.#id, 'job.ack', { jid: order.jid, matched: false }));
      if (this.closeReason !== undefined) return;
      const publication = this.#parts.publisher.job(order, this.#id);
      this.jobs.add(order.jid);
      await this.#connection.publish(publication);
    } catch (error) {
      this.#parts.host.log.error(`a job cannot be sent to ${this.#id} in Salt's protocol: ${messageOf(error)}`);
    }
  }

  /** A minion that does not answer counts as gone. */
  async probe(fun: string, arg: readonly Data[] = []): Promise<Value> {
    const answer = await this.#parts.probes.ask(this.#connection, fun, arg, ANSWER_MS);
    if (answer?.id === this.#id && this.closeReason === undefined) return answer.value;
    this.close(`it did not answer ${fun}`);
    throw new Error(this.closeReason);
  }

  #fits(match: Match): Promise<boolean> {
    const ping = async (target: Match): Promise<boolean> =>
      (await this.#parts.probes.ask(this.#connection, 'test.ping', [], ANSWER_MS, target))?.id === this.#id;
    return fits({ probe: (fun, arg) => this.probe(fun, arg), ping }, match);
  }

  protected release(): void {
    this.jobs.end();
    this.#connection.close(this.closeReason ?? '');
  }
}
