import { MasterClient } from '@salt-ts/client/internal';
import { encodePush, generateKeyPems } from '@salt-ts/transport/internal';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, startPostgres } from '../../../test/support/postgres.js';
import { soon } from '../../../test/support/soon.js';
import { Seal } from '../src/jobs/seal.js';
import { PostgresStore } from '../src/store/postgres-store.js';
import { Postgres } from '../src/store/postgres.js';
import { loadOf } from './stored-jobs.js';
import { testMaster } from './support.js';

async function twoMasters(settings: object = {}) {
  const postgres = await startPostgres();
  const files = {
    'master/etc/salt/pki/master/master.pem': (await generateKeyPems()).privatePem,
    users: 'ann:secret\n',
  };
  const start = () => testMaster({ cluster_store: postgres.url, ...settings }, files);
  return { postgres, a: await start(), b: await start() };
}

describe.skipIf(!hasPostgres)('two masters', { timeout: 180_000 }, () => {
  test('a token from one holds on the other, until it is revoked', async () => {
    const { a, b } = await twoMasters({ external_auth: { file: { '^filename': '@ROOT@/users', ann: ['.*'] } } });
    const visit = ({ config }: typeof a) => MasterClient.connect(config.text('sock_dir'), 'root', 'users');
    const [onA, onB] = [await visit(a), await visit(b)];
    const { token } = await onA.ask('auth.login', {
      eauth: 'file',
      username: 'ann',
      password: 'secret',
      makeToken: true,
    });
    expect(await onB.ask('auth.login', { token })).toMatchObject({ name: 'ann' });
    const publish = () => onB.ask('job.publish', { tgt: '*', tgt_type: 'glob', fun: 'test.ping', arg: [] });
    await publish();
    await onA.ask('auth.logout', {});
    await soon(() => expect(publish()).rejects.toThrow(/token/));
    await expect((await visit(b)).ask('auth.login', { token })).rejects.toThrow('the token is unknown');
  });

  test('the schedule runs on one of them, and what they tell each other is not readable in the database', async () => {
    const { a, b, postgres } = await twoMasters({
      schedule: { tick: { function: 'config.get', args: ['sock_dir'], seconds: 1 } },
    });
    const web1 = await b.minion('web1');
    await soon(async () => expect(await a.runner('manage.present')).toEqual(['web1']));
    const { jid = '', outcomes } = await a.publish('web1', { timeout: 3600 });
    await web1.ask('job.return', {
      jid,
      return: 'marker-secret',
      secrets: ['marker-secret'],
      retcode: 0,
      success: true,
    });
    expect(await outcomes()).toEqual({ web1: 'returned' });
    const readable = "SELECT count(*) > 0, bool_or(position('marker-secret' IN body) > 0) FROM salt_ts.messages";
    expect(await postgres.sql(readable)).toBe('t|f');

    const ranOn: unknown[] = [];
    for await (const { data } of await (await a.operator()).listen('salt/run/*/ret'))
      if (data.get('fun') === 'runner.config.get' && ranOn.push(data.get('return')) === 4) break;
    expect(new Set(ranOn).size).toBe(1);
  });

  test('a return and a deleted key are noticed although the news of them is lost', async () => {
    const { a, b, postgres } = await twoMasters({ loop_interval: 1 });
    const web1 = await b.minion('web1');
    await soon(async () => expect(await a.runner('manage.present')).toEqual(['web1']));
    const { jid = '', outcomes } = await a.publish('web1', { timeout: 3600 });
    let statuses: unknown;
    void outcomes().then((all) => (statuses = all));
    await postgres.sql('ALTER TABLE salt_ts.messages ADD CONSTRAINT shut CHECK (false) NOT VALID');
    await web1.answer(jid, true);
    await postgres.sql('ALTER TABLE salt_ts.messages DROP CONSTRAINT shut');
    await soon(() => expect(statuses).toEqual({ web1: 'returned' }));

    await postgres.sql('DROP TRIGGER tell ON salt_ts.keys; DELETE FROM salt_ts.keys');
    await soon(() => expect(web1.pushes.isOpen).toBe(false));
  });

  test('large returns and their events arrive whole, and the database carries each only as a result and an event', async () => {
    const { a, b, postgres } = await twoMasters();
    const ids = ["it's", 'plain', 'secret'];
    const minions = await Promise.all(ids.map((id) => b.minion(id)));
    await soon(async () => expect(await a.runner('manage.present')).toEqual(ids));
    const operator = await a.operator();
    const events = await operator.listen('salt/job/*/ret/*');
    const job = { tgt: '*', tgt_type: 'glob', fun: 'test.echo', arg: [], timeout: 3600 };
    const { jid = '', outcomes } = await operator.run(job);
    const textOf = (id: string) => `${id}-marker${'x'.repeat(5 * 2 ** 20)}`;
    await Promise.all(
      ids.map((id, at) =>
        minions[at]?.ask('job.return', {
          jid,
          return: textOf(id),
          secrets: ['secret-marker'],
          retcode: 0,
          success: true,
        }),
      ),
    );
    const whole = [];
    for await (const outcome of outcomes) if (outcome.return === textOf(outcome.id)) whole.push(outcome.id);
    expect(whole.sort()).toEqual(ids);
    const unmasked = new Map();
    for await (const { data } of events)
      if (unmasked.set(data.get('id'), data.get('return') === textOf(data.get('id') as string)).size === 3) break;
    expect(ids.map((id) => unmasked.get(id))).toEqual([true, true, false]);
    // Three events, and the one return that the store holds masked.
    expect(await postgres.sql('SELECT sum(length(body)) / (5 * 2 ^ 20)::int FROM salt_ts.messages')).toBe('4');
  });

  test('jobs wait for the minions of a master that has stopped, also one published meanwhile', async () => {
    const { a, b } = await twoMasters({ cluster_timeout: 600 });
    const before = await b.minion('web1');
    await soon(async () => expect(await a.runner('manage.present')).toEqual(['web1']));
    const running = await a.publish('web1', { timeout: 0.1, gather_job_timeout: 3600 });
    await before.ask('job.ack', { jid: running.jid ?? '', matched: true });
    await b.restart();
    await soon(async () => expect(await a.runner('manage.present')).toEqual([]));
    const later = await a.publish('web1', { timeout: 3600 });
    const after = await b.minion('web1');
    await soon(() => expect(after.jobs.map(({ jid }) => jid)).toContain(later.jid));
    for (const { jid = '', outcomes } of [running, later]) {
      await after.answer(jid, true);
      expect(await outcomes()).toEqual({ web1: 'returned' });
    }
  });

  test('a job that its publisher stored and did not pass on is sent by the master of the minion', async () => {
    const { a, b } = await twoMasters();
    const web1 = await b.minion('web1');
    const db = await Postgres.open(a.config);
    onTestFinished(() => db.close());
    async function store(jid: string, status: 'waiting' | 'awaited') {
      const load = { jid, fun: 'test.ping', arg: [], tgt: '*', tgt_type: 'glob', user: 'root', ret: '' };
      const sealedOrder = await new Seal(a.config.text('pki_dir')).close(jid, encodePush('job', load));
      await new PostgresStore(db).addJob(load, new Map([['web1', status]]), { deliverUntil: 2 ** 50, sealedOrder });
    }
    const [unheardOf, cutShort] = ['1'.repeat(20), '2'.repeat(20)];
    await store(unheardOf, 'waiting');
    await soon(() => expect(web1.jobs.map(({ jid }) => jid)).toEqual([unheardOf]));
    await web1.answer(unheardOf, true);
    await store(cutShort, 'awaited');
    await soon(() => expect(web1.jobs.map(({ jid }) => jid).slice(0, 2)).toEqual([unheardOf, cutShort]));
  });

  test('one that did not get to its minion in time is given up, and then cannot start', async () => {
    const { a, b } = await twoMasters({ cluster_timeout: 3 });
    const web1 = await b.minion('web1');
    const db = await Postgres.open(a.config);
    onTestFinished(() => db.close());
    const store = new PostgresStore(db);
    const [lapsed, inTime, running] = ['1'.repeat(20), '2'.repeat(20), '3'.repeat(20)];
    for (const [jid, status, deliverUntil] of [
      [inTime, 'awaited', 2 ** 50],
      [running, 'running', Date.now()],
      [lapsed, 'awaited', Date.now()],
    ] as const) {
      await store.addJob(loadOf(jid), new Map([['web1', status]]), { deliverUntil });
    }
    const statuses = () =>
      Promise.all([lapsed, inTime, running].map(async (jid) => (await store.jobMinions(jid))[0]?.status));
    await soon(async () => expect(await statuses()).toEqual(['offline', 'awaited', 'running']));
    expect(await web1.ask('job.ack', { jid: lapsed, matched: true })).toBe(false);
  });
});
