import { type Context, implementFunctions, iptablesFunctionSpecs } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { quoteWord } from '../cmd/words.js';
import { shellWords } from '../file/commands.js';
import { readLines } from '../host/line-file.js';
import { mustRun } from '../host/run.js';
import {
  commandLine,
  dumpRules,
  type Family,
  hasRule,
  iptables,
  placeNumber,
  programOf,
  readChain,
  savedRulesPath,
  saveRules,
} from './firewall.js';
import { ruleWords } from './rule.js';
import { describeTables, parseSaved, type Tables } from './saved.js';

async function savedTables(
  context: Context,
  { conf_file, family }: { conf_file: string | undefined; family: Family },
): Promise<Tables> {
  return parseSaved(readLines(conf_file ?? (await savedRulesPath(context, family))));
}

export default implementFunctions(iptablesFunctionSpecs, {
  version: async (_context, { family }) => (await mustRun([programOf(family), '--version'])).trim().split(' ')[1],
  build_rule(_context, args) {
    const { chain, command, position, full } = args;
    if (full && !(chain && command)) throw new SaltError('missing-argument', '"full" needs a "chain" and a "command"');
    const words = ruleWords(args.options);
    const whole = full
      ? commandLine(args, `${command?.length === 1 ? '-' : '--'}${command}`, position ? [position, ...words] : words)
      : words;
    return whole.map((word) => (word === '!' ? word : quoteWord(word))).join(' ');
  },
  get_rules: async (_context, { family }) => describeTables(parseSaved(await dumpRules(family))),
  get_saved_rules: async (context, args) => describeTables(await savedTables(context, args)),
  get_policy: async (_context, args) => (await readChain(args))?.policy,
  get_saved_policy: async (context, args) =>
    (await savedTables(context, args)).get(args.table)?.get(args.chain)?.policy,
  set_policy: (_context, args) => iptables(args, '-P', [args.policy]),
  save: async (context, { filename, family }) =>
    `The rules were saved to ${await saveRules(context, family, filename)}`,
  check: (_context, args) => hasRule(args, shellWords(args.rule)),
  check_chain: async (_context, args) => (await readChain(args)) !== undefined,
  new_chain: (_context, args) => iptables(args, '-N').then(() => true),
  delete_chain: (_context, args) => iptables(args, '-X').then(() => true),
  append: async (_context, args) =>
    !(await hasRule(args, shellWords(args.rule))) && iptables(args, '-A', shellWords(args.rule)).then(() => true),
  async insert(_context, args) {
    const words = shellWords(args.rule);
    return (
      !(await hasRule(args, words)) && iptables(args, '-I', [await placeNumber(args, args.position, true), ...words])
    );
  },
  async delete(_context, args) {
    const { position, rule } = args;
    if ((position === undefined) === (rule === undefined))
      throw new SaltError('invalid-argument', 'give one of "position" and "rule"');
    return iptables(
      args,
      '-D',
      position === undefined ? shellWords(rule ?? '') : [await placeNumber(args, position, false)],
    );
  },
  flush: (_context, args) => iptables(args, '-F'),
});
