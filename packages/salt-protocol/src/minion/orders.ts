// Turns a publication, which every minion may get, into an order for this one.
import type { Config } from '@salt-ts/config/internal';
import { type Dict, str, type Value } from '@salt-ts/core/internal';
import { takeKeywords } from '@salt-ts/renderer/internal';
import { compileMatcher } from '@salt-ts/targeting/internal';
import { type JobOrder, packArguments, s, type Schema } from '@salt-ts/transport/internal';

/** Salt's tools leave a setting out as None, as an empty text or as an empty dict. */
const unlessEmpty =
  <T>(schema: Schema<T>): Schema<T | undefined> =>
  (value, place) =>
    value === '' || (value instanceof Map && value.size === 0) ? undefined : s.optional(schema)(value, place);
const word: Schema<string> = (value, place) => (typeof value === 'number' ? str(value) : s.text(value, place));

const TARGET = s.record({ tgt: s.oneOrMany(word), tgt_type: unlessEmpty(s.name), delimiter: unlessEmpty(s.text) });
const JOB = s.record({
  jid: s.jid,
  fun: s.oneOrMany(s.name),
  arg: s.list(s.any),
  user: s.optional(s.text),
  ret: unlessEmpty(s.oneOrMany(s.text)),
  ret_config: unlessEmpty(s.text),
  ret_kwargs: unlessEmpty(s.dict),
  metadata: s.optional(s.any),
  module_executors: unlessEmpty(s.oneOrMany(s.text)),
});

/** Undefined when the id alone shows that the job is for others. */
export function orderOf(load: Dict, config: Config): JobOrder | undefined {
  const { tgt, tgt_type = 'glob', delimiter = ':' } = TARGET(load, 'the job');
  const match = { expression: tgt, type: tgt_type, delimiter, nodegroups: config.dict('nodegroups') };
  const { matches, readsGrains, readsPillar } = compileMatcher(tgt, match);
  const idDecides = !readsGrains && !readsPillar;
  if (idDecides && !matches({ id: config.text('id'), grains: new Map(), pillar: new Map() })) return undefined;

  const { arg, user = '', ret = '', module_executors = [], ...job } = JOB(load, 'the job');
  const executor = [module_executors].flat().find((name) => name !== 'direct_call');
  return {
    ...job,
    arg: typeof job.fun === 'string' ? packed(arg) : arg.map((one) => packed(Array.isArray(one) ? one : [one])),
    tgt,
    tgt_type,
    match: idDecides ? undefined : match,
    user,
    ret: [ret].flat().join(','),
    refusal: executor && `the module executor "${executor}" is not supported`,
  };
}

/** Salt leaves it to the minion to see a keyword in `name=value`. */
function packed(words: readonly Value[]): Value[] {
  const { args, kwargs } = takeKeywords(words);
  return packArguments(args, kwargs);
}
