import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@salt-ts/config/internal';
import { type Data, type Logger, messageOf } from '@salt-ts/core/internal';
import { decode, encode, isMinionId, s } from '@salt-ts/transport/internal';
import { Seal } from '../jobs/seal.js';
import { KeyStore } from '../keys/key-store.js';
import type { Master } from '../master.js';
import type { Presence } from '../presence.js';
import { PostgresStore } from '../store/postgres-store.js';
import { Postgres } from '../store/postgres.js';
import { Bus } from './bus.js';
import type { Cluster } from './cluster.js';
import { Line, LIVE_MASTERS } from './line.js';
import { requireClusterKey } from './master-key.js';
import { startRedelivery } from './redelivery.js';
import { SharedKeys } from './shared-keys.js';
import { SharedReach } from './shared-reach.js';
import { SharedTokens } from './shared-tokens.js';

const BEATS_PER_SWEEP = 10;
const INTRODUCTION_MS = 3000;
/** A longer return is not sent to every master. The one that waits for it reads it from the store. */
const LONGEST_TOLD_BYTES = 2 ** 18;

/** A master's parts that live in PostgreSQL, and its ties to the other masters there. */
export class Member implements Cluster {
  readonly id: string;
  readonly keys: SharedKeys;
  readonly reach: SharedReach;
  readonly store: PostgresStore;
  readonly tokens: SharedTokens;
  readonly #db: Postgres;
  readonly #line: Line;
  readonly #bus: Bus;
  readonly #seal: Seal;
  readonly #log: Logger;
  #hasLostNews = false;

  /** Reads the keys. The other masters know nothing of this one until it joins. */
  static async open(config: Config, log: Logger, presence: Presence): Promise<Member> {
    const db = await Postgres.open(config);
    try {
      const [{ id } = { id: '' }] = await db.rows<{ id: string }>('SELECT id FROM cluster');
      const member = new Member(db, id, config, log, presence);
      await member.keys.load();
      return member;
    } catch (error) {
      await db.close();
      throw error;
    }
  }

  private constructor(db: Postgres, id: string, config: Config, log: Logger, presence: Presence) {
    this.id = id;
    this.#db = db;
    this.#log = log;
    this.#seal = new Seal(config.text('pki_dir'));
    this.#line = new Line(db, log, `${hostname()}:${config.port('ret_port')}`);
    this.#bus = new Bus(db, this.#line, log, this.#seal);
    this.keys = new SharedKeys(db, config.text('pki_dir'));
    this.reach = new SharedReach(presence, this.#bus, this.#line, log, db.timeoutMs);
    this.store = new PostgresStore(db);
    this.tokens = new SharedTokens(db);
  }

  get size(): number {
    return this.#line.others.size + 1;
  }

  get isCutOff(): boolean {
    return this.#line.isIsolated;
  }

  /** Resolves, once this master knows the others' minions, to the way to leave. */
  async join(master: Master): Promise<() => Promise<void>> {
    const [db, line, bus] = [this.#db, this.#line, this.#bus];
    await requireClusterKey(db, master.config);
    this.#followChanges(master);
    this.#exchangeNews(master);
    startRedelivery(master, this.store, line, this.#seal, db.timeoutMs);
    line.on('isolated', () => this.#log.error(`minions are turned away until ${db.place} is back`));
    let beats = 0;
    line.on('beat', () => ++beats % BEATS_PER_SWEEP === 0 && this.#inBackground(bus.sweep()));
    await line.start(() => Promise.all([this.keys.load(), this.tokens.catchUp(), bus.skipBacklog()]));
    warnOfUnmovedKeys(master);
    db.isPatient = true;
    const isIntroduced = (): boolean => [...line.others.keys()].every((other) => this.reach.hasHeardFrom(other));
    for (const until = performance.now() + INTRODUCTION_MS; !isIntroduced() && performance.now() < until;)
      await sleep(10);
    this.#log.info(`sharing ${db.place} with ${line.others.size} other masters`);
    return async () => {
      db.isPatient = false;
      await bus.flush();
      line.stop();
    };
  }

  beginLeaving(): void {
    this.reach.beginLeaving();
  }

  async tell(id: string, news: Data, storedAs?: string): Promise<void> {
    const body = encode(news);
    if (storedAs === undefined || body.length <= LONGEST_TOLD_BYTES) return this.#sendNews('news', id, body);
    return this.#sendNews('resync', id, encode(storedAs));
  }

  tellReactors(tag: string, files: readonly string[] | null): Promise<void> {
    return this.#send('reactor', tag, files);
  }

  async leads(): Promise<boolean> {
    const take = `UPDATE cluster SET leader = $2 WHERE leader = $2 OR leader NOT IN (${LIVE_MASTERS}) RETURNING leader`;
    // Without PostgreSQL, which the log tells of, nobody leads.
    const rows = await this.#db.rows(take, this.#db.timeoutMs / 1000, this.#line.number).catch(() => []);
    return rows.length > 0;
  }

  onCutOff(listener: (isCutOff: boolean) => void): void {
    this.#line.on('isolated', () => listener(true)).on('up', () => listener(false));
  }

  #followChanges({ admission }: Master): void {
    this.keys.onChange = (id) => isMinionId(id) && admission.enforce(id);
    this.#line.on('notice', (channel, name) => {
      if (channel === 'keys') this.#inBackground(this.keys.refresh([name]));
      else if (channel === 'tokens') this.tokens.forget(name);
    });
    this.#line.on('isolated', () => this.tokens.forgetAll());
  }

  #exchangeNews({ events, jobs, reactor }: Master): void {
    events.listenToOwn((tag, data) => this.#inBackground(this.#send('event', tag, data)));
    this.#bus.on('event', (tag, body) => events.emitFromOtherMaster(tag, s.dict(decode(body), 'an event')));
    this.#bus.on('news', (id, body) => jobs.hear(id, decode(body)));
    this.#bus.on('reactor', (tag, body) => {
      const files = s.optional(s.list(s.text))(decode(body), 'reactor files');
      if (files) reactor.add(tag, files);
      else reactor.delete(tag);
    });
    // A master may have stored a return, and gone before it told of it.
    const resync = (jid?: string, id?: string): void =>
      void (this.#line.isUp && this.#inBackground(jobs.resync(jid, id)));
    this.#line.on('gone', () => resync()).on('up', resync);
    this.#bus.on('resync', (id, body) => resync(s.optional(s.jid)(decode(body), 'a jid'), id || undefined));
    this.#line.on('beat', () => {
      if (!this.#hasLostNews) return;
      this.#hasLostNews = false;
      this.#inBackground(this.#sendNews('resync', '', encode(null)));
    });
  }

  /** Another master may wait for it without end, so after a failure they are all told to read the store. */
  async #sendNews(kind: 'news' | 'resync', id: string, body: Uint8Array): Promise<void> {
    try {
      await this.#bus.send(kind, id, body);
    } catch (error) {
      this.#hasLostNews = true;
      throw error;
    }
  }

  async #send(kind: 'event' | 'reactor', about: string, data: Data): Promise<void> {
    return this.#bus.send(kind, about, encode(data));
  }

  #inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#log[this.#line.isUp ? 'warning' : 'debug'](messageOf(error)));
  }
}

function warnOfUnmovedKeys({ keys, log }: Master): void {
  if (keys.list('accepted').length > 0 || new KeyStore(keys.pkiDir).list('accepted').length === 0) return;
  log.warning(`with cluster_store, the minions' keys in ${keys.pkiDir} are not used; see "salt-ts move-store --help"`);
}
