import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Handshake } from '../src/crypto/noise.js';
import { decode, dial, encode, ephemeralKeyPair, LIMITS, listen, type Listener } from '../src/internal.js';
import { connectLink } from '../src/links/connect.js';
import { PROLOGUE } from '../src/login.js';

describe.each(['tcp', 'zeromq'])('%s', (transport) => {
  const host = '127.0.0.1';
  const keyPair = ephemeralKeyPair();
  const served: string[] = [];
  let listener: Listener;

  beforeAll(async () => {
    listener = await listen({
      transport,
      host,
      port: 0,
      keyPair,
      onApplicant(applicant) {
        if (applicant.id === 'pending') return applicant.hold(() => {});
        applicant.accept(0).onRequest((name) => (name === 'hang' ? new Promise(() => {}) : served.push(name)));
      },
    });
  });
  afterAll(() => listener.close());

  /** A connection that sends whatever frames a test makes. */
  async function rawPeer() {
    const link = connectLink(transport, { host, port: listener.port });
    const closed = new Promise((resolve) => (link.onClose = resolve));
    const exchange = (frame: Uint8Array) =>
      new Promise<Uint8Array>((resolve) => {
        link.onFrame = resolve;
        void link.send(frame);
      });
    const handshake = new Handshake('initiator', PROLOGUE, keyPair);
    const offer = async (versions = [1]) =>
      decode(handshake.read(await exchange(handshake.write(encode({ versions })))));
    const claim = (id: string) => handshake.write(encode({ id, release: 'test', waits: true }));
    async function logIn(id = 'web1') {
      await offer();
      await exchange(claim(id));
      const { sending } = handshake.split();
      const seal = (...parts: Uint8Array[]) => sending.seal(parts);
      return { seal, request: (name: string) => seal(Uint8Array.of(0), encode([0, 1, name, null])) };
    }
    return { send: (frame: Uint8Array) => void link.send(frame), exchange, closed, offer, claim, logIn };
  }

  test('a handshake that stalls is closed, and others log in meanwhile', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const [stalled, other] = [await rawPeer(), await rawPeer()];
    await stalled.offer();
    const { request } = await other.logIn();
    vi.advanceTimersByTime(LIMITS.handshakeMs);
    await stalled.closed;
    await other.exchange(request('good'));
    expect(served.splice(0)).toEqual(['good']);
  });

  type Peer = Awaited<ReturnType<typeof rawPeer>>;

  test.each<[string, (peer: Peer) => Promise<unknown>]>([
    ['a first frame that is no handshake', async (peer) => peer.send(Buffer.from('GET / HTTP/1.1'))],
    ['a large frame before login', async (peer) => peer.send(new Uint8Array(LIMITS.loginFrameBytes + 1))],
    ['a request in the clear', async (peer) => peer.send(encode([0, 1, 'bad', 'x'.repeat(40)]))],
    [
      'an unknown version',
      async (peer) =>
        expect([...((await peer.offer([0, 99])) as Map<string, unknown>)]).toContainEqual(['version', null]),
    ],
    ['an id that is a path', async (peer) => peer.offer().then(() => peer.send(peer.claim('../master.pem')))],
    ['an id with a line break', async (peer) => peer.offer().then(() => peer.send(peer.claim('a\nb')))],
    ['a request while the key is pending', async (peer) => peer.send((await peer.logIn('pending')).request('bad'))],
    ['a truncated frame', async (peer) => peer.send((await peer.logIn()).request('bad').subarray(0, -1))],
    [
      'an altered frame',
      async (peer) => peer.send((await peer.logIn()).request('bad').map((byte, at) => (at === 3 ? ~byte : byte))),
    ],
    ['an oversized frame', async (peer) => peer.logIn().then(() => peer.send(new Uint8Array(LIMITS.frameBytes + 1)))],
    ['a short piece that promises more', async (peer) => peer.send((await peer.logIn()).seal(Uint8Array.of(1, 0)))],
    ['a message that is not msgpack', async (peer) => peer.send((await peer.logIn()).seal(Uint8Array.of(0, 0xc1)))],
    [
      'a frame out of order',
      async (peer) => {
        const { request } = await peer.logIn();
        request('skipped');
        peer.send(request('bad'));
      },
    ],
    [
      'a replayed frame',
      async (peer) => {
        const frame = (await peer.logIn()).request('once');
        await peer.exchange(frame);
        expect(served.splice(0)).toEqual(['once']);
        peer.send(frame);
      },
    ],
    [
      'too many requests at once',
      async (peer) => {
        const { request } = await peer.logIn();
        for (let sent = 0; sent <= 2 * LIMITS.requestsInFlight; sent++) peer.send(request('hang'));
      },
    ],
  ])('%s closes that connection alone', async (_what, misbehave) => {
    const bystander = await dial({ transport, host, port: listener.port, id: 'db1', keyPair, verifyMaster: () => {} });
    const peer = await rawPeer();
    await misbehave(peer);
    await peer.closed;
    await bystander.request('good');
    bystander.close();
    expect(served.splice(0)).toEqual(['good']);
  });
});
