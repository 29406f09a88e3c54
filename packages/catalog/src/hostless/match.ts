import { dictGet, formatError, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { compileMatcher, TargetError } from '@salt-ts/targeting/internal';
import type { Context } from '../context.js';
import { implementFunctions } from '../functions.js';
import specs from '../specs/data/match.js';
import { mergeOverChoice } from './lookup.js';

interface Question {
  readonly tgt: Value;
  readonly tgt_type: string;
  readonly minion_id?: string | undefined;
  readonly delimiter?: string | undefined;
}

const matcherOf = (tgt_type: string) => (context: Context, args: Omit<Question, 'tgt_type'>) =>
  matches(context, { ...args, tgt_type });

export default implementFunctions(specs, {
  glob: matcherOf('glob'),
  list: matcherOf('list'),
  pcre: matcherOf('pcre'),
  compound: matcherOf('compound'),
  grain: matcherOf('grain'),
  grain_pcre: matcherOf('grain_pcre'),
  pillar: matcherOf('pillar'),
  pillar_pcre: matcherOf('pillar_pcre'),
  ipcidr: matcherOf('ipcidr'),
  async filter_by(context, args) {
    for (const [tgt, choice] of args.lookup) {
      if (await matches(context, { ...args, tgt })) return mergeOverChoice(choice, args.merge, args.merge_lists);
    }
    return dictGet(args.lookup, args.default);
  },
  async search_by(context, args) {
    const found: Value[] = [];
    for (const [key, targets] of args.lookup) {
      for (const tgt of [targets].flat()) if (await matches(context, { ...args, tgt })) found.push(key);
    }
    return found.length > 0 ? found : null;
  },
  async ifelse(context, { args, ...options }) {
    if (args.length % 2 === 0) {
      throw new SaltError('invalid-argument', 'match.ifelse takes pairs of a target and a value, and then a default');
    }
    for (let at = 0; at + 1 < args.length; at += 2) {
      const [tgt = null, choice = null] = args.slice(at, at + 2);
      const holds = typeof tgt === 'boolean' ? tgt : await matches(context, { ...options, tgt });
      if (holds) return mergeOverChoice(choice, options.merge, options.merge_lists);
    }
    return args.at(-1);
  },
});

/** As in Salt, a malformed target matches nothing. The log says why. */
async function matches(context: Context, { tgt, tgt_type, minion_id, delimiter }: Question): Promise<boolean> {
  const report = (error: TargetError): void => context.log.error(`"${str(tgt)}" is a ${formatError(error)}`);
  const nodegroups = context.opts.get('nodegroups');
  try {
    const matcher = compileMatcher(Array.isArray(tgt) ? tgt.map(str) : str(tgt), {
      type: tgt_type,
      delimiter,
      nodegroups: isDict(nodegroups) ? nodegroups : undefined,
      onBadTerm: report,
    });
    return matcher.matches({
      id: minion_id || str(context.opts.get('id') ?? ''),
      grains: matcher.readsGrains ? await context.grains() : new Map(),
      pillar: matcher.readsPillar ? await context.pillar() : new Map(),
    });
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
    report(error);
    return false;
  }
}
