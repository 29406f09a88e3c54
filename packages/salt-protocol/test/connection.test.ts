import { once } from 'node:events';
import { connect } from 'node:net';
import type { Data } from '@salt-ts/core/internal';
import { ephemeralKeyPair, listen, Room } from '@salt-ts/transport/internal';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Request } from 'zeromq';
import { soon } from '../../../test/support/soon.js';
import { frame, pack } from '../src/internal.js';
import { connectionOf } from '../src/master/connection.js';

const MIB = 2 ** 20;

/** A port that answers every request, with 1 MiB for all the messages that are arriving. */
async function master(transport: string) {
  const [requests, ends]: [unknown[], string[]] = [[], []];
  const listener = await listen({
    transport,
    host: '127.0.0.1',
    port: 0,
    keyPair: ephemeralKeyPair(),
    room: new Room(1000, MIB),
    onApplicant() {},
    onForeign(peer) {
      const connection = connectionOf(peer);
      connection.limit(16 * MIB);
      connection.onRequest = (message, reply) => void reply(requests.push(message));
      connection.onClose = (reason) => ends.push(reason);
    },
  });
  onTestFinished(() => listener.close());

  async function send(message: Data) {
    if (transport === 'tcp') {
      const socket = connect(listener.port, '127.0.0.1').on('error', () => {});
      onTestFinished(() => void socket.destroy());
      await once(socket, 'connect');
      return void socket.write(frame(message));
    }
    const socket = new Request({ linger: 0 });
    onTestFinished(() => socket.close());
    socket.connect(`tcp://127.0.0.1:${listener.port}`);
    await socket.send(pack(message));
  }
  return { port: listener.port, requests, ends, send };
}

test.each([
  ['tcp', 'too long for the room', 'x'.repeat(4 * MIB)],
  ['zeromq', 'too long for the room', 'x'.repeat(4 * MIB)],
  ['tcp', 'of too many values', Array.from({ length: 5000 }, () => [])],
  ['zeromq', 'of too many values', Array.from({ length: 5000 }, () => [])],
])('on %s, a message %s closes only its connection', async (transport, _what, message) => {
  const { requests, ends, send } = await master(transport);
  await send(message);
  await soon(() => expect(ends.length + requests.length).toBe(1));
  expect(requests.length).toBe(0);
  for (const count of [1, 2, 3]) {
    await send('x'.repeat(MIB * 0.75));
    await soon(() => expect(requests.length).toBe(count));
  }
  expect(ends.length).toBe(1);
});

test('a tcp client that waits with its first request is still served', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { port, requests, ends } = await master('tcp');
  const socket = connect(port, '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  while (vi.getTimerCount() === 0) await new Promise(setImmediate);
  vi.runOnlyPendingTimers();
  socket.write(frame('late', { mid: 1 }));
  await Promise.race([once(socket, 'data'), once(socket, 'close')]);
  expect([requests, ends]).toEqual([['late'], []]);
});
