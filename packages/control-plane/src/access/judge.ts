import type { JobRequest, LocalBody } from '@salt-ts/client/internal';
import type { Dict, Value } from '@salt-ts/core/internal';
import { unpackArguments } from '@salt-ts/transport/internal';
import type { Account } from '../gate/callers.js';
import type { Master } from '../master.js';
import { denial } from './access.js';
import { allowsCall, allowsOnMaster, type Call, isForMinions, type Rule } from './rules.js';

const runsAnything = ({ scope = '*', functions }: Rule): boolean =>
  scope === '*' && functions.some(({ pattern, forms }) => pattern === '.*' && !forms);

/** The calls in a job, read exactly as a minion reads them. */
function callsOf({ fun, arg }: JobRequest): Call[] {
  const call = (name: string, packed: Value | undefined): Call => ({
    fun: name,
    ...unpackArguments(Array.isArray(packed) ? packed : []),
  });
  return typeof fun === 'string' ? [call(fun, arg)] : fun.map((name, index) => call(name, arg[index]));
}

/** Those of the minions that none of the rules is for. One that the master has no data on fits no rule that needs some. */
async function outside(
  master: Master,
  user: string,
  rules: readonly Rule[],
  minions: readonly string[],
): Promise<string[]> {
  let left = [...minions];
  for (const { scope } of rules) {
    if (scope === undefined) return [];
    const options = { among: left, onlyKnown: true, owner: `access/${user}` };
    const inside = new Set((await master.targets.select({ tgt: scope, tgt_type: 'compound' }, options)).minions);
    left = left.filter((id) => !inside.has(id));
  }
  return left;
}

/** Throws unless each function of the job is allowed, with its arguments, on each minion that the job may reach. */
export async function judgeJob(
  master: Master,
  account: Account,
  job: JobRequest,
  minions: readonly string[],
): Promise<void> {
  const { name } = account.identity;
  const patterns = master.access.patternsFor(name);
  const calls = callsOf(job);
  if (calls.length === 0) throw denial('the job names no function');
  // A returner's settings can name any file to write to, or any host to send a password to.
  if (job.ret_kwargs?.size && !account.rules.some(runsAnything))
    throw denial(`${name} is not authorized to change a returner's settings`);
  for (const call of calls) {
    const fitting: Rule[] = [];
    for (const rule of account.rules.filter(isForMinions))
      if (await allowsCall(patterns, rule, call)) fitting.push(rule);
    if (fitting.length === 0) throw denial(`${name} is not authorized for this call of ${call.fun}`);
    if ((await outside(master, name, fitting, minions)).length > 0)
      throw denial(`${name} is not authorized to run ${call.fun} on every minion of this target`);
  }
}

export async function judgeMasterCall(
  { access }: Master,
  { identity, rules }: Account,
  kind: 'runner' | 'wheel',
  { fun, arg }: LocalBody<'runner.call'>,
): Promise<void> {
  if (!(await allowsOnMaster(access.patternsFor(identity.name), rules, kind, { fun, ...unpackArguments(arg) })))
    throw denial(`${identity.name} is not authorized for this call of the ${kind} function ${fun}`);
}

/** Those of the minions on which the user may run something. */
export async function knownTo(
  master: Master,
  { identity, rules }: Account,
  minions: readonly string[],
): Promise<string[]> {
  const hidden = new Set(await outside(master, identity.name, rules.filter(isForMinions), minions));
  return minions.filter((id) => !hidden.has(id));
}

const JOB_TAG = /^(salt\/(job|run|wheel|reactor|schedule|returner)\/|__schedule_return$|\d{20}$)/;

/** Events tell what jobs returned. So others' jobs are shown only to those who may look them up, or may run anything. */
export async function eventFilter({ access }: Master, account: Account): Promise<(tag: string, data: Dict) => boolean> {
  const { identity, rules } = account;
  const lookup = { fun: 'jobs.lookup_jid', args: [], kwargs: new Map() };
  const seesAll =
    rules.some(runsAnything) || (await allowsOnMaster(access.patternsFor(identity.name), rules, 'runner', lookup));
  return (tag, data) => seesAll || !JOB_TAG.test(tag) || data.get('user') === identity.name;
}
