import { type Args, beaconStateSpecs, implementStates, type Phases } from '@salt-ts/catalog/internal';
import { entryState } from '../schedule/entry-state.js';
import { entriesIn } from '../schedule/routine-settings.js';
import { makeWatcher } from './beacon.js';
import { asSettingsList, currentBeacon, switchedBeacon } from './entries.js';

type Named = { readonly name: string; readonly save?: boolean };

const inBeacons = { routine: 'beacons', current: currentBeacon, persists: ({ save }: Named) => save === true } as const;

function switched(enabled: boolean): Phases<Named> {
  const word = enabled ? 'enabled' : 'disabled';
  return entryState({
    ...inBeacons,
    word,
    wanted: (_args, old) => (old === null ? undefined : switchedBeacon(old, enabled)),
  });
}

const present = entryState<Args<typeof beaconStateSpecs.present.params>>({
  ...inBeacons,
  wanted: ({ kwargs }) => asSettingsList(kwargs),
});

export default implementStates(beaconStateSpecs, {
  present: {
    ...present,
    async inspect(context, args) {
      await makeWatcher(context.opts, args.name, asSettingsList(args.kwargs));
      return present.inspect(context, args);
    },
  },
  absent: entryState<Named>({
    ...inBeacons,
    current: async ({ opts }, name) => entriesIn(opts, 'beacons').get(name),
    wanted: () => null,
  }),
  enabled: switched(true),
  disabled: switched(false),
});
