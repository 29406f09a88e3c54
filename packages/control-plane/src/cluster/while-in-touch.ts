import { formatError } from '@salt-ts/core/internal';
import type { Services } from '../services.js';

const RETRY_MS = 1000;

interface Part {
  close(): Promise<void>;
}

/**
 * Keeps a port open only while the master can learn which keys are accepted. Closing it sends its minions to the other
 * masters, and fails a load balancer's health check.
 */
export async function whileInTouch({ cluster, log }: Services, open: () => Promise<Part>): Promise<Part> {
  let part: Part | undefined = await open();
  if (!cluster) return part;
  let [isWanted, isStopped] = [true, false];
  let steps = Promise.resolve();
  const step = async (): Promise<void> => {
    if (isWanted && !isStopped) return void (part ??= await open());
    const closing = part?.close();
    part = undefined;
    await closing;
  };
  const settle = (): Promise<void> =>
    (steps = steps.then(step).catch((error: unknown) => {
      log.error(formatError(error));
      setTimeout(() => void settle(), RETRY_MS).unref();
    }));
  cluster.onCutOff((isCutOff) => {
    isWanted = !isCutOff;
    void settle();
  });
  return {
    close() {
      isStopped = true;
      return settle();
    },
  };
}
