import { EventEmitter } from 'node:events';
import { type Logger, messageOf, SaltError } from '@salt-ts/core/internal';
import { asBuffer, decode, encode, s } from '@salt-ts/transport/internal';
import type { Seal } from '../jobs/seal.js';
import { inBatches } from '../store/batches.js';
import type { Postgres } from '../store/postgres.js';
import type { Line } from './line.js';

const PAGE = 32;
/** A page ends with the batch that takes it past this. */
const PAGE_BYTES = 8 * 2 ** 20;
/** Of each kind, so that a flood of events stops no order. */
const MOST_UNSENT_BYTES = 256 * 2 ** 20;

/** What `about` and `body` hold depends on the kind. One that a release does not know is passed over. */
type Kind = 'event' | 'news' | 'order' | 'presence' | 'reactor' | 'resync';
const MESSAGE = s.record({ kind: s.text, about: s.text, body: s.bytes });
const BATCH = s.record({ version: s.count, messages: s.list(MESSAGE) });
const FORMAT_VERSION = 1;

type Message = { readonly kind: Kind; readonly about: string; readonly body: Uint8Array };

/**
 * Messages from each master to all the others: once each, in order, also across a restart of PostgreSQL.
 * They hold arguments and returns unmasked, so they are sealed.
 */
export class Bus extends EventEmitter<Record<Kind, [about: string, body: Uint8Array, sender: number]>> {
  readonly #db: Postgres;
  readonly #line: Line;
  readonly #log: Logger;
  readonly #seal: Seal;
  readonly #post = inBatches((messages: Message[]) => this.#insert(messages), { bytesOf: ({ body }) => body.length });
  readonly #fetch = inBatches<void>(() => this.#readNew());
  readonly #unsentBytes = new Map<Kind, number>();
  /** The number of each sender's last batch that was read. Undefined until this master has caught up. */
  #read: Map<number, number> | undefined;
  #sent = 0;
  #lastPost: Promise<unknown> = Promise.resolve();

  constructor(db: Postgres, line: Line, log: Logger, seal: Seal) {
    super();
    this.#db = db;
    this.#line = line;
    this.#log = log;
    this.#seal = seal;
    // A failure is the line's to report, and the next beat tries again.
    const fetch = (): void => void this.#fetch().catch((error: unknown) => log.debug(messageOf(error)));
    line.on('notice', (channel, sender) => channel === 'messages' && Number(sender) !== line.number && fetch());
    line.on('up', fetch).on('beat', fetch);
    line.on('isolated', () => (this.#read = undefined));
  }

  /** Resolves once PostgreSQL has it. */
  async send(kind: Kind, about: string, body: Uint8Array): Promise<void> {
    if (this.#line.isIsolated) return;
    const count = (bytes: number): unknown => this.#unsentBytes.set(kind, (this.#unsentBytes.get(kind) ?? 0) + bytes);
    if ((this.#unsentBytes.get(kind) ?? 0) > MOST_UNSENT_BYTES)
      throw new SaltError('busy', `${this.#db.place} does not keep up with what the masters tell each other`);
    count(body.length);
    const posted = this.#post({ kind, about, body }).finally(() => count(-body.length));
    this.#lastPost = posted.catch(() => {});
    await posted;
  }

  async flush(): Promise<void> {
    await this.#lastPost;
  }

  /** What was said before this master joined, or while the others counted it as gone, is out of date. */
  async skipBacklog(): Promise<void> {
    if (this.#read) return;
    const select = 'SELECT sender, max(number) AS number FROM messages GROUP BY sender';
    const rows = await this.#db.rows<{ sender: number; number: number }>(select);
    this.#read = new Map(rows.map(({ sender, number }) => [sender, number]));
  }

  /** A master that has not read a message in this time has been cut off, and would skip it. */
  async sweep(): Promise<void> {
    await this.#db.rows(
      `WITH old AS (DELETE FROM masters WHERE seen < now() - 2 * make_interval(secs => $1))
       DELETE FROM messages WHERE sent < now() - make_interval(secs => $1)`,
      this.#keptSeconds,
    );
  }

  get #keptSeconds(): number {
    return (2 * this.#db.timeoutMs) / 1000;
  }

  async #insert(messages: Message[]): Promise<void> {
    const [sender, number] = [this.#line.number, ++this.#sent];
    const body = await this.#seal.close(`${sender}/${number}`, encode({ version: FORMAT_VERSION, messages }));
    await this.#db.rows(
      `INSERT INTO messages (sender, number, body) SELECT $1, $2, $3
       WHERE EXISTS (SELECT FROM masters WHERE number != $1::int AND seen > now() - make_interval(secs => $4))
       ON CONFLICT DO NOTHING`,
      sender,
      number,
      asBuffer(body),
      this.#keptSeconds,
    );
  }

  async #readNew(): Promise<void> {
    for (let read = this.#read; read;) {
      // By position, an answer never comes before what it answers.
      const rows = await this.#db.rows<{ sender: number; number: number; body: Buffer }>(
        `SELECT sender, number, body FROM (
           SELECT fresh.*, sum(length(body)) OVER (ORDER BY position) - length(body) AS bytes_before FROM masters
           LEFT JOIN unnest($2::int[], $3::bigint[]) AS read (master, last) ON master = masters.number,
           LATERAL (
             SELECT * FROM messages WHERE sender = masters.number AND number > coalesce(last, 0) ORDER BY number LIMIT ${PAGE}
           ) fresh
           WHERE masters.number != $1
         ) unread WHERE bytes_before < ${PAGE_BYTES} ORDER BY position LIMIT ${PAGE}`,
        this.#line.number,
        [...read.keys()],
        [...read.values()],
      );
      for (const { sender, number, body } of rows) {
        const opened = await this.#seal.open(`${sender}/${number}`, body);
        if (read !== this.#read) return;
        read.set(sender, number);
        this.#line.heardFrom(sender);
        this.#guarded(() => this.#deliver(sender, opened));
      }
      if (rows.length < PAGE && rows.reduce((sum, { body }) => sum + body.length, 0) < PAGE_BYTES) return;
    }
  }

  #deliver(sender: number, batch: Uint8Array | undefined): void {
    if (!batch) throw new Error('it is damaged, or sealed with another master key');
    const { version, messages } = BATCH(decode(batch), 'a batch');
    if (version !== FORMAT_VERSION) throw new Error(`it has format ${version}`);
    for (const { kind, about, body } of messages) this.#guarded(() => this.emit(kind as Kind, about, body, sender));
  }

  #guarded(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.#log.error(`a message from another master is dropped: ${messageOf(error)}`);
    }
  }
}
