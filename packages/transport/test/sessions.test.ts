import { randomBytes } from 'node:crypto';
import { SaltError } from '@salt-ts/core/internal';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type Applicant, dial, type DialOptions, ephemeralKeyPair, listen, type Session } from '../src/internal.js';

const [masterKeys, minionKeys] = [ephemeralKeyPair(), ephemeralKeyPair()];

const closed = (session: Session) => new Promise<string>((resolve) => session.onClose(resolve));

function echo(applicant: Applicant): Session {
  const session = applicant.accept(4505);
  session.onRequest((name, body) => {
    if (name === 'fail') throw new SaltError('no-way', 'it failed');
    return name === 'hang' ? new Promise(() => {}) : body;
  });
  return session;
}

describe.each(['tcp', 'zeromq'])('%s', (transport) => {
  async function master(onApplicant: (applicant: Applicant) => unknown = echo, heartbeatMs?: number) {
    const listener = await listen({
      transport,
      host: '127.0.0.1',
      port: 0,
      keyPair: masterKeys,
      onApplicant,
      heartbeatMs,
    });
    onTestFinished(() => listener.close());
    const connect = async (options: Partial<DialOptions> = {}) => {
      const base = { transport, host: '127.0.0.1', port: listener.port, id: 'web1', keyPair: minionKeys };
      const session = await dial({ ...base, verifyMaster: () => {}, ...options });
      onTestFinished(() => session.close());
      return session;
    };
    return { listener, connect };
  }

  test('each side learns the key of the other', async () => {
    const seen: Uint8Array[] = [];
    const { connect } = await master((applicant) => [seen.push(applicant.publicKey), echo(applicant)]);
    const session = await connect({ verifyMaster: (key) => void seen.push(key) });
    expect(seen.map((key) => Buffer.from(key))).toEqual([masterKeys.publicKey, minionKeys.publicKey]);
    expect(session.publishPort).toBe(4505);
  });

  test('answers many requests at once, large ones and failures', async () => {
    const session = await (await master()).connect();
    const numbers = Array.from({ length: 2000 }, (_, index) => index);
    expect(await Promise.all(numbers.map((number) => session.request('echo', number)))).toEqual(numbers);
    const large = randomBytes(20_000_000);
    expect(large.equals((await session.request('echo', large)) as Uint8Array)).toBe(true);
    await expect(session.request('fail')).rejects.toMatchObject({ code: 'no-way', message: 'it failed' });
  });

  test('keeps a push that comes with the verdict', async () => {
    const session = await (await master((applicant) => echo(applicant).push('job', 7))).connect();
    await session.request('echo');
    expect(await new Promise((resolve) => session.onMessage((...push) => resolve(push)))).toEqual(['job', 7]);
  });

  test.each(['key-pending', 'key-rejected', 'key-denied', 'full'] as const)('reports %s', async (code) => {
    const { connect } = await master((applicant) => applicant.refuse(code));
    await expect(connect()).rejects.toMatchObject({ code });
  });

  test('lets a waiting minion in when its key is accepted', async () => {
    let held: Applicant;
    const { connect } = await master((applicant) => (held = applicant).hold(() => {}));
    const session = await connect({ onPending: () => void echo(held) });
    expect(await session.request('echo', 'in')).toBe('in');
  });

  test('does not name itself to a master that it distrusts', async () => {
    const applicants: Applicant[] = [];
    const { connect } = await master((applicant) => applicants.push(applicant));
    const verifyMaster = () => {
      throw new SaltError('master-key-mismatch', 'no');
    };
    await expect(connect({ verifyMaster })).rejects.toMatchObject({ code: 'master-key-mismatch' });
    expect(applicants).toEqual([]);
  });

  test('fails what is in flight when the master stops, and then cannot reach it', async () => {
    const { listener, connect } = await master();
    const session = await connect();
    const outcome = session.request('hang').catch((error: unknown) => error);
    await listener.close();
    expect(await outcome).toMatchObject({ code: 'disconnected' });
    await expect(connect()).rejects.toMatchObject({
      code: 'unreachable',
      message: expect.not.stringContaining('no answer'),
    });
  });

  test('the master notices a minion that leaves', async () => {
    let served!: Session;
    const session = await (await master((applicant) => (served = echo(applicant)))).connect();
    session.close();
    expect(await closed(served)).toMatch(/closed|ECONNRESET/);
  });

  test('the master drops a minion that sends no heartbeats', async () => {
    let served!: Session;
    await (await master((applicant) => (served = echo(applicant)), 10)).connect();
    expect(await closed(served)).toBe('the other side stopped answering');
  });
});
