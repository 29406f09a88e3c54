import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { SqliteStore } from '../src/store/sqlite-store.js';
import { jidOf, jidsIn, loadOf } from './stored-jobs.js';

const storePath = () => folder()('master.db');

test('the job cache drops the oldest jobs to fit its size, and all that are too old', async () => {
  const store = new SqliteStore(storePath());
  await Promise.all(
    Array.from({ length: 500 }, (_, index) =>
      store.addJob(loadOf(jidOf(index), 'x'.repeat(5000)), new Map([['web1', 'awaited']]), { deliverUntil: 0 }),
    ),
  );
  expect(await jidsIn(store)).toHaveLength(500);
  await store.pruneJobs({ before: 0, runningBefore: 0, maxBytes: 2 ** 20 });
  const kept = await jidsIn(store);
  expect([kept[0], kept.length > 100 && kept.length < 210]).toEqual([jidOf(499), true]);
  await store.pruneJobs({ before: Date.now() + 1, runningBefore: 0, maxBytes: Infinity });
  expect([await jidsIn(store), await store.jobMinions(jidOf(499))]).toEqual([[], []]);
  await store.close();
});

test('a write that fails does not take the others of its commit with it', async () => {
  const store = new SqliteStore(storePath());
  const load = loadOf(jidOf(1));
  const terms = { deliverUntil: 0, ticket: 'taken' };
  const writes = await Promise.allSettled([
    store.addJob(load, new Map([['a', 'awaited']]), terms),
    store.addJob(loadOf(jidOf(2)), new Map(), terms),
    store.setStatus(load.jid, ['a'], 'died', ['awaited']),
  ]);
  expect(writes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await store.jobMinions(load.jid)).toEqual([{ id: 'a', status: 'died', result: undefined }]);
  await store.close();
});

test('a store from a later release is refused', () => {
  const path = storePath();
  const database = new Sqlite(path);
  database.exec('PRAGMA user_version = 99');
  database.close();
  expect(() => new SqliteStore(path)).toThrow('schema 99');
});
