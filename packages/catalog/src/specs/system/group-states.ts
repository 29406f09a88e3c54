import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { gid, name, nonUnique, system } from './group.js';
import { local } from './user.js';

export default defineSpecs('group', {
  present: {
    doc: 'Keep a group on the host.',
    params: {
      name,
      gid: gid.unsettable(),
      system,
      addusers: p.strings('Users who must be members.').unsettable(),
      delusers: p.strings('Users who must not be members.').unsettable(),
      members: p.strings('All the members, in place of `addusers` and `delusers`.').optional(),
      non_unique: nonUnique,
      local,
    },
  },
  absent: { doc: 'Keep a group off the host.', params: { name, local } },
});
