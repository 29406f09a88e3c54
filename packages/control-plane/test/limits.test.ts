import { LOCAL_PROTOCOL_VERSION } from '@salt-ts/client/internal';
import { LIMITS } from '@salt-ts/transport/internal';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import { Confirmations, PROMPT_RETURNS } from '../src/gate/confirmations.js';
import { Allowance } from '../src/gate/rates.js';
import { testMaster } from './support.js';

test('an allowance never gives more than its burst and its rate, and never refuses a steady sender', () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 50 }),
    fc.array(fc.nat(300), { size: 'large' }),
    (rate, gaps) => {
      const allowance = new Allowance(rate, 2);
      let [now, taken] = [0, 0];
      for (const gap of gaps) {
        now += gap;
        while (allowance.take('greedy', now)) taken += 1;
        expect(taken).toBeLessThanOrEqual(rate * (2 + now / 1000) + 1);
      }
      for (let turn = 0; turn < 200; turn++) expect(allowance.take('steady', (now += 1000 / rate))).toBe(true);
    },
  );
  fc.assert(property, { seed: 8, numRuns: 30 });
});

test('events past the quota are refused by name, while returns and other minions go on', async () => {
  const master = await testMaster({ minion_event_rate: 0.05 });
  const [noisy, quiet] = [await master.minion('noisy'), await master.minion('quiet')];
  const fire = (minion: typeof noisy) => minion.ask('event', { tag: 'app/tick', data: {} });
  const results = await Promise.allSettled(Array.from({ length: 20 }, () => fire(noisy)));
  expect(results[0]?.status).toBe('fulfilled');
  expect(results.at(-1)).toMatchObject({ reason: { code: 'event-quota' } });
  expect(master.logged.filter((line) => line.includes('minion_event_rate'))).toHaveLength(1);

  await fire(quiet);
  const job = await master.publish('noisy');
  await noisy.answer(job.jid, true);
  expect(await job.outcomes()).toEqual({ noisy: 'returned' });
});

test('a minion past its request rate is slowed, and loses nothing', async () => {
  const master = await testMaster({ minion_request_rate: 20 });
  const [eager, other] = [await master.minion('eager'), await master.minion('other')];
  const isLogged = () => master.logged.some((line) => /^eager .*minion_request_rate/.test(line));
  while (!isLogged()) {
    const replies = await Promise.all(Array.from({ length: 16 }, () => eager.ask('files.environments')));
    expect(replies).toEqual(Array(16).fill(['base']));
  }
  expect(await other.ask('files.environments')).toEqual(['base']);
  expect(master.logged.filter((line) => line.startsWith('other sends'))).toEqual([]);
});

test('only a burst of one job waits to be confirmed, and not for ever', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const confirmations = new Confirmations();
  const turnOf = (jid: string) => confirmations.turnOf(new Map([['jid', jid]]));
  for (let count = 0; count < PROMPT_RETURNS; count++) expect(turnOf('wide')).toBeUndefined();
  const confirmed = vi.fn<() => void>();
  void turnOf('wide')?.then(confirmed);
  expect(turnOf('other')).toBeUndefined();
  for (let ms = 0; ms <= 2000; ms += 10) {
    expect(confirmed).toHaveBeenCalledTimes(ms < 2000 ? 0 : 1);
    void turnOf('wide');
    await vi.advanceTimersByTimeAsync(10);
  }
  await vi.advanceTimersByTimeAsync(100);
  expect(vi.getTimerCount()).toBe(0);
});

test('a negative rate is an error that names the setting', async () => {
  await expect(testMaster({ minion_event_rate: -1 })).rejects.toThrow('"minion_event_rate" must not be negative');
});

test('a listener that stops reading is dropped and told why, and another misses nothing', async () => {
  const master = await testMaster();
  const { socket, session: stalled } = await master.bareSession();
  stalled.onMessage(() => {});
  await stalled.request('hello', { version: LOCAL_PROTOCOL_VERSION, user: 'root' });
  await stalled.request('events.listen', { tagmatch: 'big', stream: 0 });
  socket.pause();

  const heard = (await (await master.operator()).listen('big'))[Symbol.asyncIterator]();
  const minion = await master.minion('web1');
  const fire = async () => {
    await minion.ask('event', { tag: 'big', data: { bytes: new Uint8Array(2 ** 20) } });
    expect((await heard.next()).value).toMatchObject({ tag: 'big' });
  };
  for (let sent = 0; sent < LIMITS.listenerBytes + 2 ** 22; sent += 2 ** 20) await fire();
  const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 2 * LIMITS.listenerStallMs);
  await fire().finally(() => later.mockRestore());
  socket.resume();
  await soon(() => expect(stalled.expelledFor).toContain('stopped reading'));
  await fire();
});
