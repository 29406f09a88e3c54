import { onTestFinished } from 'vitest';
import { dial, ephemeralKeyPair, listen } from '../src/internal.js';
import type { ListenOptions } from '../src/listen.js';

export const host = '127.0.0.1';
export const keyPair = ephemeralKeyPair();

/** A listener for the current test. It holds the id `pending`, and answers every request but `hang`. */
export async function master(transport: string, options: Partial<ListenOptions> = {}) {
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
