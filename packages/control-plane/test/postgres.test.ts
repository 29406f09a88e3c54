import { Config } from '@salt-ts/config/internal';
import { dict } from '@salt-ts/core/internal';
import { ephemeralKeyPair, publicKeyPem } from '@salt-ts/transport/internal';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { hasPostgres, startPostgres } from '../../../test/support/postgres.js';
import { SharedKeys } from '../src/cluster/shared-keys.js';
import { PostgresStore } from '../src/store/postgres-store.js';
import { Postgres } from '../src/store/postgres.js';
import { SqliteStore } from '../src/store/sqlite-store.js';
import type { Store } from '../src/store/store.js';
import { jidOf, jidsIn, loadOf } from './stored-jobs.js';

const configFor = (url: string) => new Config(dict({ cluster_store: url, cluster_timeout: 60 }));

async function open(url: string) {
  const db = await Postgres.open(configFor(url));
  onTestFinished(() => db.close());
  return db;
}

const resultOf = (value: string) => ({ return: value, retcode: 0, success: true });

const IDS = ['web1', 'Web1', 'o\'b,{"}', 'NULL', '数据库'];
const JIDS = [1, 2, 3].map(jidOf);
const [id, jid] = [fc.constantFrom(...IDS), fc.constantFrom(...JIDS)];
const status = fc.constantFrom('waiting', 'awaited', 'running', 'unmatched', 'offline', 'died', 'unaccepted');
const text = fc.string({ unit: 'binary', maxLength: 5 });
const name = fc.constantFrom('a', 'B', '%_\\', 'é');
const data = fc.option(
  text.map((value) => dict({ value })),
  { nil: undefined },
);
const call = <A extends unknown[]>(
  run: (store: Store, ...args: A) => Promise<unknown>,
  ...args: { [K in keyof A]: fc.Arbitrary<A[K]> }
) => fc.tuple<A>(...args).map((values) => (store: Store) => run(store, ...values));

const CALLS = fc.oneof(
  call(
    (store, one, minions) => store.addJob(loadOf(one), new Map(minions), { deliverUntil: 5, ticket: one }),
    jid,
    fc.array(fc.tuple(id, status), { minLength: 3 }),
  ),
  call(
    (store, ...results) => Promise.all(results.map(([one, who, value]) => store.addResult(one, who, resultOf(value)))),
    ...Array.from({ length: 4 }, () => fc.tuple(jid, id, text)),
  ),
  call(
    async (store, ...args) => (await store.setStatus(...args)).sort(),
    jid,
    fc.subarray(IDS),
    status,
    fc.array(status),
  ),
  call(
    (store, who, index) => store.addFinishedJob(loadOf(jidOf(10 + index)), who, resultOf(who), `o${index}`),
    id,
    fc.nat(2),
  ),
  call((store, who, grains, pillar) => store.setMinionData(who, { grains, pillar }), id, data, data),
  call(
    (store, who, entries, clear) => store.setMine(who, entries, clear),
    id,
    fc.array(fc.record({ name, value: text })),
    fc.boolean(),
  ),
  call((store, who, one) => store.deleteMine(who, one), id, name),
  call((store, who, kinds) => store.forget(who, kinds), id, fc.subarray(['grains', 'pillar', 'mine'] as const)),
);

const contentOf = (store: Store) =>
  Promise.all([
    jidsIn(store),
    store.knownMinions().then((ids) => ids.sort()),
    store.mineByName('a'),
    ...JIDS.flatMap((one) => [
      store.job(one),
      store.jobTerms(one),
      store.jidOfTicket(one),
      store.jobMinions(one),
      store.jobMinions(one, IDS.slice(2)),
    ]),
    ...IDS.flatMap((who) => [
      store.openJobs(who),
      store.mineOf(who),
      ...[true, false].map((grains) => store.minionData(who, { grains, pillar: !grains })),
    ]),
  ]);

describe.skipIf(!hasPostgres)('PostgreSQL', { timeout: 180_000 }, () => {
  test('answers every call as the embedded store does', async () => {
    const db = await open((await startPostgres()).url);
    const at = folder();
    let runs = 0;
    const agree = fc.asyncProperty(fc.array(CALLS, { minLength: 30, maxLength: 40 }), async (calls) => {
      await db.rows('TRUNCATE jobs, job_minions, minions, mine');
      const [shared, embedded] = [new PostgresStore(db), new SqliteStore(at(`${runs++}.db`))];
      for (const one of calls) expect(await one(shared)).toEqual(await one(embedded));
      expect(await contentOf(shared)).toEqual(await contentOf(embedded));
      await embedded.close();
    });
    await fc.assert(agree, { seed: 8, numRuns: 12, endOnFailure: true });
  });

  test('drops the oldest jobs to fit a size and the old ones, but none that is running or may be sent', async () => {
    const store = new PostgresStore(await open((await startPostgres()).url));
    const add = (index: number, status: 'running' | 'waiting' | 'offline') =>
      store.addJob(loadOf(jidOf(index), 'x'.repeat(1000)), new Map([['web1', status]]), {
        deliverUntil: index === 1 ? 2 ** 50 : 0,
      });
    for (let index = 0; index < 230; index++)
      await add(index, index === 0 ? 'running' : index < 3 ? 'waiting' : 'offline');
    await store.pruneJobs({ before: 0, runningBefore: 0, maxBytes: Infinity });
    expect(await jidsIn(store)).toHaveLength(230);
    await store.pruneJobs({ before: 0, runningBefore: 0, maxBytes: 100_000 });
    const kept = await jidsIn(store);
    expect([kept[0], kept.length > 60 && kept.length < 100]).toEqual([jidOf(229), true]);
    await store.pruneJobs({ before: Date.now() + 1, runningBefore: 0, maxBytes: Infinity });
    expect([await jidsIn(store), await store.jobMinions(jidOf(229))]).toEqual([[jidOf(1), jidOf(0)], []]);
  });

  test('a write that is repeated after a lost answer counts once, and says that it did', async () => {
    const db = await open((await startPostgres()).url);
    const once = db.rows.bind(db);
    db.rows = (...args) => once(...args).then(() => once(...args));
    const store = new PostgresStore(db);
    const add = () => store.addJob(loadOf(jidOf(1)), new Map([['a', 'awaited']]), { deliverUntil: 0, ticket: 't' });
    const run = () => store.setStatus(jidOf(1), ['a'], 'running', ['awaited']);
    const end = () => store.addResult(jidOf(1), 'a', resultOf('x'));
    const own = () => store.addFinishedJob(loadOf(jidOf(2)), 'a', resultOf('x'), 'origin');
    const answers = [];
    for (const write of [add, run, end, own]) answers.push(await write(), await write());
    expect(answers).toEqual([true, false, ['a'], [], 'stored', 'repeated', true, false]);
  });

  test('of two masters that file different keys for an id at once, one wins and the other learns of it', async () => {
    const { url } = await startPostgres();
    const masters = (await Promise.all([open(url), open(url)])).map((db) => new SharedKeys(db, '/nowhere'));
    for (const keys of masters) {
      keys.write('accepted', 'web1', publicKeyPem(ephemeralKeyPair().publicKey));
      keys.write('pending', 'agreed', 'one key');
    }
    expect((await Promise.all(masters.map((keys) => keys.save(['web1', 'agreed'])))).flat()).toEqual(['web1']);
    const [first, second] = masters.map((keys) => keys.read('accepted', 'web1'));
    expect([first?.length, first]).toEqual([1, second]);
  });

  test('a key deleted elsewhere is told of, also while a change to that id hides it', async () => {
    const { url, sql } = await startPostgres();
    const keys = new SharedKeys(await open(url), '/nowhere');
    keys.write('accepted', 'web1', 'its key');
    await keys.save(['web1']);
    const accepted: number[] = [];
    keys.onChange = (id) => accepted.push(keys.read('accepted', id).length);
    await sql('DELETE FROM salt_ts.keys');
    void keys.refresh(['web1']);
    keys.write('denied', 'web1', 'another key');
    expect(await keys.save(['web1'])).toEqual(['web1']);
    expect(accepted.at(-1)).toBe(0);
  });

  test('a later schema, another encoding, a wrong user and a server that is down are named', async () => {
    const { url, sql, stop } = await startPostgres();
    await open(url);
    await sql('UPDATE salt_ts.version SET version = 99');
    await expect(open(url)).rejects.toThrow('has schema 99');
    await sql("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
    await expect(open(url.replace(/postgres$/, 'latin'))).rejects.toThrow('is in LATIN1');
    await expect(open(url.replace('salt@', 'other:hush@'))).rejects.toThrow(
      /^cannot connect to PostgreSQL at 127.0.0.1:\d+\/postgres: role "other"/,
    );
    await stop();
    await expect(open(url)).rejects.toThrow('ECONNREFUSED');
    await expect(open('localhost')).rejects.toThrow('"cluster_store" must be the URL');
  });
});
