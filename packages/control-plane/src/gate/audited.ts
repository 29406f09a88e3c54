import type { JobRequest, LocalBody, Outcome, Publication } from '@salt-ts/client/internal';
import { type Data, messageOf } from '@salt-ts/core/internal';
import type { AuditRecord } from '../access/audit.js';
import { judgeJob, judgeMasterCall } from '../access/judge.js';
import type { Master } from '../master.js';
import type { LocalCaller, NamedCaller } from './callers.js';

export function auditedAs(caller: LocalCaller): Pick<AuditRecord, 'user' | 'auth' | 'from'> {
  if (caller.role === 'visitor') return { user: undefined, auth: undefined };
  if (caller.role === 'operator') return { user: caller.user, auth: 'operator' };
  return { user: caller.user, auth: caller.account.identity.eauth ?? 'unix', from: caller.account.from };
}

/** Publishes a job if this caller may. The minions that are judged are the very ones that it then goes to. */
export async function publishAs(
  master: Master,
  caller: NamedCaller,
  request: JobRequest,
  onOutcome: (outcome: Outcome) => void,
  onProgress: ((standing: Data) => void) | undefined,
): Promise<Publication> {
  const { access, jobs } = master;
  const { fun, tgt, tgt_type } = request;
  const about = { action: 'job', ...auditedAs(caller), fun, tgt, tgt_type } as const;
  // Only a file's content may be kept out of the job cache by one whose jobs others must be able to review.
  const mayForget = caller.role === 'operator' || (typeof fun === 'string' && fun.startsWith('cp.recv'));
  const job = mayForget ? request : { ...request, forgetArguments: false };
  try {
    await access.refuseBarredUser(caller.user);
    const published = await jobs.publish(job, caller.user, onOutcome, onProgress, async (minions) => {
      if (caller.role === 'user') await judgeJob(master, caller.account, job, minions);
    });
    access.audit.record({ ...about, jid: published.jid, minions: published.minions.length });
    // Who asks to be let in is the operators' business.
    return caller.role === 'user' ? { ...published, unaccepted: undefined } : published;
  } catch (error) {
    access.audit.record({ ...about, reason: messageOf(error) });
    throw error;
  }
}

/** Throws unless this caller may call the runner or wheel function. It is recorded before it runs. */
export async function permitMasterCall(
  master: Master,
  caller: NamedCaller,
  kind: 'runner' | 'wheel',
  call: LocalBody<'runner.call'>,
): Promise<void> {
  const { access } = master;
  const about = { action: kind, ...auditedAs(caller), fun: call.fun };
  try {
    if (caller.role === 'user') {
      await access.refuseBarredUser(caller.user);
      await judgeMasterCall(master, caller.account, kind, call);
    }
    access.audit.record(about);
  } catch (error) {
    access.audit.record({ ...about, reason: messageOf(error) });
    throw error;
  }
}
