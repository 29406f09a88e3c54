import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { delimiter, mergeLists } from './lookup.js';

const tgt = p.any('The target.');
const minion_id = p.string("An id to match in place of this minion's.").optional();
const tgt_type = p.string('The type of the targets.').default('compound');
const merging = { merge: p.any('A dict to merge over the choice.').optional(), merge_lists: mergeLists };

export default defineSpecs('match', {
  glob: { doc: 'Tell whether the id matches a glob.', params: { tgt, minion_id }, light: true },
  list: { doc: 'Tell whether the id is in a list.', params: { tgt, minion_id }, light: true },
  pcre: { doc: 'Tell whether the id matches a regular expression.', params: { tgt, minion_id } },
  compound: { doc: 'Tell whether the minion matches a compound expression.', params: { tgt, minion_id } },
  grain: { doc: 'Tell whether a grain matches a glob.', params: { tgt, delimiter }, light: true },
  grain_pcre: { doc: 'Tell whether a grain matches a regular expression.', params: { tgt, delimiter } },
  pillar: { doc: 'Tell whether a pillar value matches a glob.', params: { tgt, delimiter }, light: true },
  pillar_pcre: { doc: 'Tell whether a pillar value matches a regular expression.', params: { tgt, delimiter } },
  ipcidr: { doc: 'Tell whether the minion has an address in a subnet.', params: { tgt }, light: true },
  filter_by: {
    doc: 'Choose the first value of a dict whose key is a target that matches.',
    params: {
      lookup: p.dict('The choices, by target.'),
      tgt_type,
      minion_id,
      ...merging,
      default: p.any('The key of the choice to take when none matches.').default('default'),
    },
  },
  search_by: {
    doc: 'List the keys of a dict that hold a target that matches.',
    params: { lookup: p.dict('A list of targets for each key.'), tgt_type, minion_id },
  },
  ifelse: {
    doc: 'Choose the value after the first target that matches, or else the last one.',
    params: { args: p.rest('Targets and values in turn, then the default.'), tgt_type, minion_id, ...merging },
  },
});
