import { once } from 'node:events';
import { connect, Socket } from 'node:net';
import type { Data } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Dealer, Push, Request, Router, Subscriber } from 'zeromq';
import { soon } from '../../../test/support/soon.js';
import { dial, encode, ephemeralKeyPair, type ForeignPeer, LIMITS, listen, Room } from '../src/internal.js';
import { ZmtpLink } from '../src/links/zmtp-link.js';
import type { ListenOptions } from '../src/listen.js';
import { Turns } from '../src/turns.js';

const host = '127.0.0.1';
const keyPair = ephemeralKeyPair();

async function master(transport: string, options: Partial<ListenOptions> = {}) {
  const failures: string[] = [];
  const listener = await listen({
    transport,
    host,
    port: 0,
    keyPair,
    onFailedLogin: (reason) => failures.push(reason),
    onApplicant(applicant) {
      if (applicant.id === 'pending') return applicant.hold(() => {});
      if (options.room?.isFull) return applicant.refuse('full');
      applicant.accept(0).onRequest((name) => (name === 'hang' ? new Promise(() => {}) : 'served'));
    },
    ...options,
  });
  onTestFinished(() => listener.close());
  const { port } = listener;
  async function minion(id = 'web1', onPending?: () => void) {
    const session = await dial({ transport, host, port, id, keyPair, verifyMaster() {}, onPending });
    onTestFinished(() => session.close());
    return session;
  }
  return { port, failures, minion, endpoint: `tcp://${host}:${port}` };
}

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

test('work past the time of one turn waits for later ones, in order', async () => {
  const [turns, done] = [new Turns(), [] as number[]];
  const slowly = (n: number) => [Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15), done.push(n)];
  for (const n of [1, 2, 3]) turns.take(() => slowly(n));
  expect(done).toEqual([1]);
  await soon(() => expect(done).toEqual([1, 2, 3]));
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

describe('the ZeroMQ listener', () => {
  function open<T extends Dealer | Push | Request | Subscriber>(socket: T, endpoint: string): T {
    Object.assign(socket, { linger: 0, reconnectInterval: -1 }).connect(endpoint);
    onTestFinished(() => socket.close());
    return socket;
  }

  test("libzmq's ROUTER takes our dialer, and its DEALER our listener", async () => {
    const { endpoint } = await master('zeromq');
    const [front, back] = [
      new Router({ linger: 0, heartbeatInterval: 5, heartbeatTimeout: 20_000 }),
      open(new Dealer(), endpoint),
    ];
    onTestFinished(() => front.close());
    await front.bind(`tcp://${host}:*`);
    let dialer: Buffer;
    void (async () => {
      for await (const [id, frame] of front) await back.send(((dialer = id!), frame!));
    })();
    void (async () => {
      for await (const [frame] of back) await front.send([dialer!, frame!]);
    })();
    const port = Number(new URL(front.lastEndpoint!).port);
    const session = await dial({ transport: 'zeromq', host, port, id: 'web1', keyPair, verifyMaster() {} });
    onTestFinished(() => session.close());
    for (const size of [0, 300, 200_000]) expect(await session.request('any', new Uint8Array(size))).toBe('served');
  });

  test('hangs up at the first part of a message that promises more', async () => {
    const { endpoint, failures, minion } = await master('zeromq');
    await open(new Dealer(), endpoint).send(['a', 'b', 'c']);
    await soon(() => expect(failures).toEqual(['a message has too many parts']));
    expect(await (await minion()).request('ping')).toBe('served');
  });

  test('hangs up on other protocols and socket types', async () => {
    const { endpoint, failures, port } = await master('zeromq');
    await once(connect(port, host).end('GET / HTTP/1.1\r\n').resume(), 'close');
    open(new Push(), endpoint);
    await soon(() => expect(failures).toEqual([expect.stringContaining('not speak'), expect.stringContaining('PUSH')]));
  });

  test('serves a REQ and a SUB for whoever takes foreign peers', async () => {
    const onForeign = (peer: ForeignPeer) => {
      if (peer.kind === 'tcp') return;
      const { kind, link } = peer;
      link.onFrame = (frame) => void (kind === 'REQ' ? link.send(frame) : link.sendParts([frame.subarray(1), frame]));
    };
    const { endpoint } = await master('zeromq', { onForeign });
    const request = open(new Request({ heartbeatInterval: 5, heartbeatTimeout: 20_000 }), endpoint);
    for (const text of ['short', 'long'.repeat(200)]) {
      await request.send(text);
      expect((await request.receive()).map(String)).toEqual([text]);
    }
    const subscriber = open(new Subscriber(), endpoint);
    subscriber.subscribe('topic');
    expect((await subscriber.receive()).map(String)).toEqual(['topic', '\x01topic']);
  });

  test('reads the same frames however the bytes are cut, and survives any that follow', () => {
    const greeting = Buffer.from('\xff\0\0\0\0\0\0\0\x01\x7f\x03\x01NULL'.padEnd(64, '\0'), 'latin1');
    const ready = Buffer.from('\x04\x1c\x05READY\x0bSocket-Type\0\0\0\x06DEALER');
    const frames = [Buffer.from('\0\x02hi'), Buffer.from(`\x02\0\0\0\0\0\0\x01\0${'x'.repeat(256)}`)];
    const sizes = fc.array(fc.integer({ min: 1, max: 80 }), { minLength: 1 });
    const property = fc.property(sizes, fc.uint8Array(), (cuts, noise) => {
      const bytes = Buffer.concat([greeting, ready, ...frames, noise]);
      const socket = new Socket().on('error', () => {});
      const taken: string[] = [];
      new ZmtpLink(socket).onFrame = (frame) => taken.push(Buffer.from(frame).toString());
      for (let at = 0, turn = 0; at < bytes.length; turn++)
        socket.emit('data', bytes.subarray(at, (at += cuts[turn % cuts.length] ?? 1)));
      expect(taken.slice(0, 2)).toEqual(['hi', 'x'.repeat(256)]);
    });
    fc.assert(property, { seed: 8 });
  });
});

test('the tcp listener hands over a foreign peer with all that it sent', async () => {
  const onForeign = (peer: ForeignPeer) => peer.kind === 'tcp' && peer.socket.pipe(peer.socket);
  const { port, minion } = await master('tcp', { onForeign });
  const [echo] = await once(connect(port, host).end('foreign'), 'data');
  expect(String(echo)).toBe('foreign');
  expect(await (await minion()).request('ping')).toBe('served');
});
