import type { Context } from '@salt-ts/catalog/internal';
import { followRun, type Standing } from '@salt-ts/output/internal';
import type { AskMaster } from '../remote/backend.js';

const INTERVAL_MS = 200;
const MAX_FAILURES_PER_REPORT = 20;

export function progressTo(report: (standing: Standing) => void): NonNullable<Context['onProgress']> {
  const step = followRun(report);
  return (progress) =>
    step(progress.chunk.get('__id__'), progress.total, progress.kind === 'finished' ? progress.entry : undefined);
}

/** Tells the master how a state run stands, a few times a second, for an operator who is watching. */
export function progressToMaster(askMaster: AskMaster, jid: string): NonNullable<Context['onProgress']> {
  let waiting: Standing | undefined;
  const send = (): void => {
    // It is only for show, so its loss does no harm.
    askMaster('job.progress', { ...waiting, jid }).catch(() => {});
    waiting = undefined;
  };
  return progressTo((standing) => {
    if (!waiting) setTimeout(send, INTERVAL_MS).unref();
    waiting = {
      ...standing,
      failures: [...(waiting?.failures ?? []), ...standing.failures].slice(0, MAX_FAILURES_PER_REPORT),
    };
  });
}
