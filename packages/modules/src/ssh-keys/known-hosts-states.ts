import { implementStates, pending, phases, settled, sshKnownHostsStateSpecs } from '@salt-ts/catalog/internal';
import { findUser } from '../accounts/users.js';
import { forgetHost, type HostKey, hostStatus, readHostKeys, recordHost, withFingerprints } from './known-hosts.js';

/** A user who is missing may be added by an earlier state, so only a real run fails on that. */
function inspect(_context: unknown, args: Parameters<typeof readHostKeys>[0]): HostKey[] {
  return args.user && !findUser(args.user) ? [] : readHostKeys(args);
}

export default implementStates(sshKnownHostsStateSpecs, {
  present: phases({
    inspect: (context, args) => inspect(context, args),
    plan: (args, known) =>
      hostStatus(known, args) === 'exists'
        ? settled(`${args.name} is already known`)
        : pending(args.name, `The key of ${args.name} would be recorded`),
    apply: async (_context, args) => ({
      result: true,
      comment: `The key of ${args.name} was recorded`,
      changes: await recordHost(args),
    }),
  }),
  absent: phases({
    inspect: (context, args) => inspect(context, args),
    plan: ({ name }, known) =>
      known.length === 0 ? settled(`${name} is not known`) : pending(known, `The keys of ${name} would be forgotten`),
    async apply(_context, args, known: HostKey[]) {
      await forgetHost(args);
      return {
        result: true,
        comment: `The keys of ${args.name} were forgotten`,
        changes: { old: withFingerprints(known, 'sha256'), new: null },
      };
    },
  }),
});
