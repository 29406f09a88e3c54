import { type Args, environStateSpecs as specs, implementStates, phases, settled } from '@salt-ts/catalog/internal';
import { isDict } from '@salt-ts/core/internal';
import { NOT_KEPT, readVariable, setVariables, wantedVariables } from './variables.js';

export default implementStates(specs, {
  setenv: phases({
    inspect(_context, args: Args<typeof specs.setenv.params>) {
      const wanted = wantedVariables(isDict(args.value) ? args.value : new Map([[args.name, args.value]]), args);
      return new Map([...wanted].filter(([name, value]) => (readVariable(name) ?? null) !== value));
    },
    plan: (_args, differing) =>
      differing.size === 0
        ? settled('The variables are as asked')
        : // Salt counts this as no change to the host.
          { steps: differing, dryRun: { result: true, comment: 'Variables would be set', changes: differing } },
    apply: (context, { update_minion }, differing: Map<string, string | null>) => ({
      result: true,
      comment: 'Variables were set',
      changes: setVariables(differing),
      warnings: update_minion && context.minion?.askMaster ? [NOT_KEPT] : undefined,
    }),
  }),
});
