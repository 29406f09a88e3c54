import type { Data } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import { encode, LIMITS, Room } from '../src/internal.js';
import { master } from './support.js';

describe.each(['tcp', 'zeromq'])('%s', (transport) => {
  const nested = (depth: number): Data => (depth === 0 ? 1 : [nested(depth - 1)]);

  test('a storm of logins takes turns, and all get in', async () => {
    const { minion } = await master(transport);
    const sessions = await Promise.all(Array.from({ length: 100 }, () => minion()));
    expect(await Promise.all(sessions.map((session) => session.request('ping')))).toEqual(Array(100).fill('served'));
  });

  test('a sender refuses what is too deep, and its session lasts', async () => {
    const session = await (await master(transport)).minion();
    await expect(session.request('deep', nested(200))).rejects.toMatchObject({ code: 'too-deep' });
    expect(await session.request('deep', nested(199))).toBe('served');
  });

  test('a peer that sends it all the same is told why its session ends', async () => {
    const { minion } = await master(transport);
    const [session, bystander] = [await minion(), await minion()];
    session.pushEncoded(Buffer.concat([Buffer.alloc(201, 0x91), Buffer.of(1)]));
    expect(await new Promise((resolve) => session.onClose(resolve))).toContain('nests deeper than 200');
    expect(await bystander.request('ping')).toBe('served');
  });

  test('when unfinished messages take too much, the largest gives way', async () => {
    const { minion } = await master(transport, { room: new Room(Infinity, 1_000_000) });
    const [greedy, modest] = [await minion(), await minion()];
    await expect(greedy.request('big', new Uint8Array(2_000_000))).rejects.toMatchObject({ code: 'disconnected' });
    for (let sent = 0; sent < 3; sent++) expect(await modest.request('big', new Uint8Array(900_000))).toBe('served');
  });

  test('short of descriptors, a pending key gives way, and then a minion is told so', async () => {
    const room = new Room(4);
    const { minion } = await master(transport, { room });
    const pending = [1, 2].map(() => minion('pending', () => {}).catch((error: unknown) => error));
    await soon(() => expect(room.held.size).toBe(2));
    const sessions = [await minion(), await minion(), await minion()];
    expect(await Promise.race(pending)).toMatchObject({ code: 'unreachable' });
    await soon(() => expect(minion()).rejects.toMatchObject({ code: 'full' }));
    for (const session of sessions) expect(await session.request('ping')).toBe('served');
  });
});

test('of many large messages that arrive side by side, and are sent again when cut off, all get through', () => {
  const room = new Room(Infinity, 100);
  const senders = new Set(Array.from({ length: 50 }, () => ({ sent: 0, close: () => {} })));
  const note = (sender: { sent: number }, bytes: number) => room.noteArriving(sender as never, (sender.sent = bytes));
  for (const sender of senders) sender.close = () => note(sender, 0);
  for (let round = 0; round < 1000; round++) {
    for (const sender of senders) {
      if (sender.sent < 20) note(sender, sender.sent + 1);
      else if (senders.delete(sender)) note(sender, 0);
    }
  }
  expect(senders.size).toBe(0);
});

test('a message of too many values is refused before it is sent', () => {
  expect(() => encode(Array<Data>(8).fill(Array<Data>(1_000_000).fill(null)))).toThrow('may hold 8000000');
});

test('a sender whose queue is full says so', async () => {
  const session = await (await master('tcp')).minion();
  for (let sent = 0; sent < LIMITS.requestsInFlight + LIMITS.queuedRequests; sent++)
    session.request('hang').catch(() => {});
  await expect(session.request('one more')).rejects.toMatchObject({ code: 'busy' });
});
