import { once } from 'node:events';
import { connect, Socket } from 'node:net';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Dealer, Push, Request, Router, Subscriber } from 'zeromq';
import { soon } from '../../../test/support/soon.js';
import { dial, type ForeignPeer } from '../src/internal.js';
import { ZmtpLink } from '../src/links/zmtp-link.js';
import { host, keyPair, master } from './support.js';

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
