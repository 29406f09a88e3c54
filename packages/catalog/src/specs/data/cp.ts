import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const saltenv = p.string('The environment; by default the `saltenv` option, or `base`.').optional();
const params = { saltenv, prefix: p.string('Only paths that start with this.').default('') };

export default defineSpecs('cp', {
  list_master: { doc: "List the file server's files.", params },
  list_master_dirs: { doc: "List the file server's folders.", params },
  list_master_symlinks: { doc: "Give the file server's symbolic links with their targets.", params },
  list_states: { doc: "List the file server's SLS names.", params: { saltenv } },
});
