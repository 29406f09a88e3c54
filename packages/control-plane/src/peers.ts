import type { Outcome, Target } from '@salt-ts/client/internal';
import { type Dict, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import type { RequestBody } from '@salt-ts/transport/internal';
import type { Master } from './master.js';
import { TYPES_FOR_MINIONS } from './mine.js';

const LONGEST_WAIT_SECONDS = 3600;

/** As in Salt, a pattern need only match the start. It runs in a worker, since the text is a minion's. */
async function fits(master: Master, asker: string, patterns: readonly Value[], text: string): Promise<boolean> {
  const subjects = [{ id: text, grains: new Map(), pillar: new Map() }];
  for (const expression of patterns.filter((pattern) => typeof pattern === 'string')) {
    const task = { expression, type: 'pcre', delimiter: ':', subjects };
    if ((await master.workers.run(`minion/${asker}`, 'match', task)).length > 0) return true;
  }
  return false;
}

/** The rules of every entry whose pattern fits the minion's id. */
async function rulesFor(master: Master, setting: 'peer' | 'peer_run', id: string): Promise<Value[]> {
  const rules: Value[] = [];
  for (const [pattern, listed] of master.config.dict(setting)) {
    if (await fits(master, id, [str(pattern)], id)) rules.push(...[listed].flat());
  }
  return rules;
}

/** Whether the rules allow the function anywhere, or on every minion that the target may reach. */
async function mayPublish(master: Master, id: string, fun: string, target: Target): Promise<boolean> {
  // Otherwise a minion could borrow another's rights.
  if (fun.startsWith('publish.')) return false;
  const rules = await rulesFor(master, 'peer', id);
  if (await fits(master, id, rules, fun)) return true;
  const owner = `minion/${id}`;
  const allowed = new Set<string>();
  for (const [tgt, functions] of rules.filter(isDict).flatMap((rule) => [...rule])) {
    if (!(await fits(master, id, [functions].flat(), fun))) continue;
    const { minions } = await master.targets.select(
      { tgt: str(tgt), tgt_type: 'compound' },
      { owner, onlyKnown: true },
    );
    for (const minion of minions) allowed.add(minion);
  }
  return allowed.size > 0 && (await master.targets.select(target, { owner })).minions.every((one) => allowed.has(one));
}

const refusal = (setting: string, id: string, fun: string): SaltError =>
  new SaltError('refused', `the master's "${setting}" setting does not allow ${id} this call of ${fun}`);

/** Publishes a minion's job, and gives the returns that come within its timeout. */
export async function publishForPeer(master: Master, id: string, request: RequestBody<'peer.publish'>): Promise<Dict> {
  const timeout = Math.min(Math.max(0, request.timeout), LONGEST_WAIT_SECONDS);
  const job = { ...request, timeout, tgt_type: TYPES_FOR_MINIONS.get(request.tgt_type) ?? request.tgt_type };
  if (!(await mayPublish(master, id, job.fun, job))) throw refusal('peer', id, job.fun);
  const outcomes: Outcome[] = [];
  let check = (): void => {};
  const { minions } = await master.jobs.publish(job, `minion/${id}`, (outcome) => [outcomes.push(outcome), check()]);
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, timeout * 1000).unref();
    check = () => {
      if (outcomes.length < minions.length) return;
      clearTimeout(timer);
      resolve();
    };
    check();
  });
  return new Map(outcomes.filter(({ status }) => status === 'returned').map((one) => [one.id, one.return ?? null]));
}

export async function runForPeer(master: Master, id: string, call: RequestBody<'peer.runner'>): Promise<Value> {
  if (!(await fits(master, id, await rulesFor(master, 'peer_run', id), call.fun)))
    throw refusal('peer_run', id, call.fun);
  const { callRunner } = await import('./runners/call.js');
  const signal = AbortSignal.timeout(LONGEST_WAIT_SECONDS * 1000);
  const reply = await callRunner(master, call, { user: `minion/${id}`, signal, print() {}, isRelayed: true });
  if (!reply.success) throw new SaltError('runner-failed', str(reply.return));
  return reply.return;
}
