import { type JobRequest, type MasterClient, type Outcome, rollCall, runInBatches } from '@salt-ts/client/internal';
import { type Data, type Dict, dict, str, type Value } from '@salt-ts/core/internal';
import { takeKeywords } from '@salt-ts/renderer/internal';
import { packArguments, s } from '@salt-ts/transport/internal';
import { HttpError } from './errors.js';
import { listOf, orText } from './lowstate.js';

const { optional } = s;

const COMMAND = s.record({
  tgt: s.oneOrMany(s.text),
  tgt_type: optional(s.name),
  // The old name of `tgt_type`, which pepper still sends.
  expr_form: optional(s.name),
  delimiter: optional(s.name),
  fun: s.oneOrMany(s.name),
  arg: s.any,
  kwarg: optional(s.dict),
  ret: optional(s.text),
  ret_config: optional(s.text),
  ret_kwargs: optional(s.dict),
  metadata: optional(s.any),
  timeout: orText(s.number),
  gather_job_timeout: orText(s.number),
  wait_for_offline: orText(s.number),
});

const MANNER = s.record({
  full_return: orText(s.flag),
  subset: orText(s.count),
  sub: orText(s.count),
  batch: s.any,
  batch_wait: orText(s.number),
  failhard: orText(s.flag),
});

const DEFAULT_SUBSET = 3;
const DEFAULT_BATCH = '10%';

function pack(given: readonly Value[], kwarg: Dict = new Map()): Value[] {
  const { args, kwargs } = takeKeywords(given);
  return packArguments(args, new Map([...kwargs, ...kwarg]));
}

function jobOf(chunk: Dict): JobRequest {
  const { expr_form, tgt_type = expr_form ?? 'glob', arg, kwarg, ...job } = COMMAND(chunk, 'the command');
  if (chunk.get('jid')) throw new HttpError(400, 'the master chooses every jid');
  if (typeof job.fun === 'string') return { ...job, tgt_type, arg: pack(listOf(arg), kwarg) };
  if (kwarg?.size) throw new HttpError(400, "with several functions, put each one's keywords in its list in arg");
  return { ...job, tgt_type, arg: listOf(arg).map((one) => pack(listOf(one))) };
}

/** A minion that gave no return is False, as in Salt. */
function shown({ status, return: value = null, retcode, out }: Outcome, jid: string, isFull = false): Value {
  if (status !== 'returned') return false;
  return isFull ? dict({ ret: value, out, retcode, jid }) : value;
}

async function collect(client: MasterClient, job: JobRequest, isFull?: boolean): Promise<Dict> {
  const { jid = '', missing, outcomes } = await client.run(job);
  const returns: Dict = new Map();
  for await (const outcome of outcomes) {
    if (outcome.status !== 'unmatched') returns.set(outcome.id, shown(outcome, jid, isFull));
  }
  for (const id of jid ? missing : []) returns.set(id, 'Minion did not return. [No accepted key has this id]');
  return returns;
}

/** One dict for each minion, in the order that they finished. */
async function inBatches(client: MasterClient, chunk: Dict): Promise<Dict[]> {
  const job = jobOf(chunk);
  const { batch, batch_wait: wait, failhard, full_return } = MANNER(chunk, 'the command');
  if (job.wait_for_offline) throw new HttpError(400, 'a batch cannot use wait_for_offline');
  const pings = await collect(client, rollCall(job));
  const present = [...pings.keys()].filter((id) => pings.get(id) === true).map(str);
  const returns: Dict[] = [];
  const skipped = await runInBatches(
    client,
    job,
    present.sort(),
    { size: str(batch ?? DEFAULT_BATCH), wait, failhard },
    {
      onStart() {},
      onOutcome: async (outcome, jid) => void returns.push(new Map([[outcome.id, shown(outcome, jid, full_return)]])),
    },
  );
  const absent = [...pings.keys()].filter((id) => pings.get(id) !== true);
  return [...returns, ...[...skipped, ...absent].map((id): Dict => new Map([[id, false]]))];
}

/** Each gives the items that it adds to the response's `return`. */
export const LOCAL_CLIENTS = {
  async local(client: MasterClient, chunk: Dict): Promise<Data[]> {
    const { batch, full_return } = MANNER(chunk, 'the command');
    if (batch) return [new Map((await inBatches(client, chunk)).flatMap((one) => [...one]))];
    return [await collect(client, jobOf(chunk), full_return)];
  },
  async local_async(client: MasterClient, chunk: Dict): Promise<Data[]> {
    if (chunk.get('batch')) throw new HttpError(400, 'a batch needs the client local_batch');
    const { jid, minions } = await client.ask('job.publish', jobOf(chunk));
    return [jid === undefined ? {} : { jid, minions }];
  },
  local_batch: inBatches,
  async local_subset(client: MasterClient, chunk: Dict): Promise<Data[]> {
    const { sub, subset = sub ?? DEFAULT_SUBSET, full_return } = MANNER(chunk, 'the command');
    return [await collect(client, { ...jobOf(chunk), subset }, full_return)];
  },
};
