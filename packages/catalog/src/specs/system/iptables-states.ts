import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { chain, family, policy, position, ruleOptions, table } from './iptables.js';

const shared = {
  name: p.string('Any name.'),
  table,
  family,
  save: p.any('After a change, save the rules: True, or the path of a file.').default(false),
};
const rule = {
  ...shared,
  chain: chain.optional(),
  position: position.optional(),
  rules: p.list('Several rules, each a dict of these same arguments.').optional(),
  options: ruleOptions,
};

export default defineSpecs('iptables', {
  append: {
    doc: 'Keep a rule in a chain, adding it at the end.',
    params: { ...rule, position: p.any('Has no effect, as in Salt.').optional() },
  },
  insert: { doc: 'Keep a rule in a chain, adding it at `position`.', params: rule },
  delete: { doc: 'Keep a rule out of a chain. With only a `position`, delete whatever is there.', params: rule },
  chain_present: { doc: 'Keep a chain in a table.', params: { ...shared, name: chain } },
  chain_absent: { doc: 'Keep a chain, and its rules, out of a table.', params: { ...shared, name: chain } },
  set_policy: { doc: 'Keep the policy of a chain set.', params: { ...shared, chain, policy } },
  flush: {
    doc: 'Delete every rule of a chain, or of a table, on every run.',
    params: { ...shared, chain: chain.optional() },
  },
});
