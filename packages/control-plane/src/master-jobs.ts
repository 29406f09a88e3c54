import { hostname } from 'node:os';
import { newJid } from '@salt-ts/catalog/internal';
import { type Dict, knownSecrets, messageOf, str, type Value } from '@salt-ts/core/internal';
import type { Services } from './services.js';

/** The name under which the master itself runs states and jobs. */
export function masterId(opts: Dict): string {
  return `${str(opts.get('id') || hostname()).replace(/_master$/, '')}_master`;
}

export interface MasterJob {
  readonly jid: string;
  readonly fun: string;
  readonly arg: Value[];
  readonly user: string;
}

/** Puts a job that the master ran itself in the job cache. It never rejects. */
export async function recordJob(services: Services, job: MasterJob, value: Value, success: boolean): Promise<void> {
  const { config, log, store } = services;
  const id = masterId(config.opts);
  const load = { ...job, tgt: id, tgt_type: 'list', ret: '' };
  await store
    .addFinishedJob(load, id, { return: knownSecrets.mask(value), retcode: Number(!success), success }, `/${job.jid}`)
    .catch((error: unknown) => log.warning(`the return of ${job.fun} is not kept: ${messageOf(error)}`));
}

export interface Failure {
  readonly source: 'reactor' | 'schedule';
  /** The reactor file, or the schedule's entry. */
  readonly name: string;
  readonly error: string;
  /** The event that was reacted to. */
  readonly tag?: string;
}

/** Nobody waits for what the master does by itself, so a failure goes to the log, the job list and the bus. */
export async function reportFailure(services: Services, { source, name, error, tag }: Failure): Promise<void> {
  const job = { jid: newJid(), fun: `${source}.error`, arg: tag === undefined ? [name] : [name, tag], user: source };
  services.log.error(`${source} ${name} failed${tag === undefined ? '' : ` on the event ${tag}`}: ${error}`);
  await recordJob(services, job, error, false);
  services.events.emit(`salt/${source}/error`, { jid: job.jid, name, tag, error });
}
