import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const table = p.string('The table.').default('filter');
export const chain = p.string('The chain.');
export const family = p.choice(['ipv4', 'ipv6'], 'The version of IP.').default('ipv4');
export const policy = p.string('What happens to a packet that no rule takes, such as DROP.');
export const position = p.int('The place in the chain, from 1. A negative one counts from the end.');
export const ruleOptions = p.keywords(
  'The options of iptables without their dashes, such as `dport: 22` and `jump: ACCEPT`. `!` before a value negates it.',
);

const rule = p.string('The rule, as on the command line of iptables.');
const file = p.string("The file of saved rules. By default, the distribution's.").optional();

export default defineSpecs('iptables', {
  version: { doc: 'Give the version of iptables.', params: { family } },
  build_rule: {
    doc: 'Write a rule as command-line text.',
    light: true,
    params: {
      table,
      chain: chain.optional(),
      command: p.string('With `full`, the command: A, I, D or C.').optional(),
      position: p.string('With `full`, the place in the chain.').default(''),
      full: p.bool('Give the whole command.').default(false),
      family,
      options: ruleOptions,
    },
  },
  get_rules: { doc: 'List the rules in force, by table and chain.', params: { family } },
  get_saved_rules: { doc: 'List the saved rules, by table and chain.', params: { conf_file: file, family } },
  get_policy: { doc: 'Give the policy of a chain.', params: { table, chain, family } },
  get_saved_policy: { doc: 'Give the saved policy of a chain.', params: { table, chain, conf_file: file, family } },
  set_policy: { doc: 'Set the policy of a chain.', params: { table, chain, policy, family } },
  save: { doc: 'Save the rules in force.', params: { filename: file, family } },
  check: { doc: 'Tell whether a chain has a rule.', params: { table, chain, rule, family } },
  check_chain: { doc: 'Tell whether a chain exists.', params: { table, chain, family } },
  new_chain: { doc: 'Add a chain.', params: { table, chain, family } },
  delete_chain: { doc: 'Delete an empty chain.', params: { table, chain, family } },
  append: {
    doc: 'Add a rule at the end of a chain. Gives False if it has the rule.',
    params: { table, chain, rule, family },
  },
  insert: { doc: 'Add a rule at a place in a chain.', params: { table, chain, position, rule, family } },
  delete: {
    doc: 'Delete a rule, by its place or its text.',
    params: { table, chain, position: position.optional(), rule: rule.optional(), family },
  },
  flush: { doc: 'Delete every rule of a chain, or of a table.', params: { table, chain: chain.optional(), family } },
});
