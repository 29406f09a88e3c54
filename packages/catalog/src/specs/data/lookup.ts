import { p } from '../../params.js';

export const keyPath = p.string('The key, or a path to it such as `site:rack`.');

export const delimiter = p.string('What separates the keys of a path.').default(':');

export const mergeLists = p.bool('Append what a list lacks, rather than replacing it.').default(false);

/** What `grains.filter_by` and `pillar.filter_by` share, before and after the name of the value to look up. */
export const lookupTable = p.dict('The choices, by value or by glob.');
export const lookupOptions = {
  merge: p.any('A dict to merge over the choice.').optional(),
  default: p.any('The key of the choice to take when none matches.').default('default'),
  base: p.any('The key of a dict that every choice is merged over.').optional(),
};
