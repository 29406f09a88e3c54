import { errorCode } from '@salt-ts/core/internal';
import type { MasterSession } from '@salt-ts/transport/internal';
import type { AskMaster } from './backend.js';

/** How long a request waits for a master that is away. */
export const WAIT_FOR_MASTER_MS = 60_000;
const MOST_TRIES = 3;
/** Sending these twice could do them twice, and an acknowledgement must not overtake the greeting. */
const NOT_REPEATABLE = new Set(['event', 'files.upload', 'peer.publish', 'peer.runner', 'job.ack']);

/** Sends a request again on the next session when one ends under it, if that is safe. */
export function repeating(openSession: (request: string) => Promise<MasterSession>): AskMaster {
  return async (name, body) => {
    for (let tries = 1; ; tries++) {
      try {
        return await (await openSession(name)).request(name, body);
      } catch (error) {
        if (errorCode(error) !== 'disconnected' || tries === MOST_TRIES || NOT_REPEATABLE.has(name)) throw error;
      }
    }
  };
}
