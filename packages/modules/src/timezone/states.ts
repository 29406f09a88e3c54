import { implementStates, pending, phases, settled, timezoneStateSpecs } from '@salt-ts/catalog/internal';
import { clockKeepsUtc, isCurrentZone, setClock, setZone } from './zone.js';

/** What differs. */
interface Steps {
  readonly zone: boolean;
  readonly clock: boolean;
}

export default implementStates(timezoneStateSpecs, {
  system: phases({
    inspect: (_context, { name, utc }): Steps => ({ zone: !isCurrentZone(name), clock: clockKeepsUtc() !== utc }),
    plan({ name, utc }, steps) {
      if (steps.zone) return pending(steps, `The time zone would be set to ${name}`);
      return steps.clock
        ? pending(steps, `The hardware clock would keep ${utc ? 'UTC' : 'local time'}`)
        : settled(`The time zone is already ${name}`);
    },
    async apply(_context, { name, utc }, { zone, clock }: Steps) {
      if (zone) await setZone(name);
      if (clock) await setClock(utc);
      return {
        result: true,
        comment: `The time zone is now ${name}`,
        changes: { timezone: zone ? name : undefined, utc: clock ? utc : undefined },
      };
    },
  }),
});
