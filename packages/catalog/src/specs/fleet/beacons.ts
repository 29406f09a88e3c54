import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const name = p.string("The beacon's name.");
const beacon_data = p.list('Its settings, as a list of one-key dicts.');
const test = p.bool('Only say what would happen.').default(false);
const return_yaml = p.bool('Give YAML text rather than data.').default(true);
const save = p.bool('Keep the change over a restart, in minion.d/beacons.conf.').default(false);

export const beaconsFunctionSpecs = defineSpecs('beacons', {
  list: {
    doc: "List this minion's beacons.",
    params: {
      return_yaml,
      include_pillar: p.bool('Include those from pillar.').default(true),
      include_opts: p.bool('Include those from the config.').default(true),
    },
    light: true,
  },
  list_available: { doc: 'List the kinds of beacon.', params: { return_yaml }, light: true },
  add: {
    doc: 'Add a beacon, until the daemon restarts or beacons.save keeps it.',
    params: { name, beacon_data, test },
    light: true,
  },
  modify: { doc: "Replace a beacon's settings.", params: { name, beacon_data, test }, light: true },
  delete: { doc: 'Remove a beacon.', params: { name, test }, light: true },
  reset: { doc: 'Remove every beacon that does not come from pillar.', params: { test }, light: true },
  save: { doc: 'Write the beacons to minion.d/beacons.conf.', params: { test }, light: true },
  enable: { doc: 'Switch beacons on.', params: { test }, light: true },
  disable: { doc: 'Switch beacons off.', params: { test }, light: true },
  enable_beacon: { doc: 'Switch one beacon on.', params: { name, test }, light: true },
  disable_beacon: { doc: 'Switch one beacon off.', params: { name, test }, light: true },
});

export const beaconStateSpecs = defineSpecs('beacon', {
  present: { doc: 'Keep a beacon configured.', params: { name, save, kwargs: p.keywords("The beacon's settings.") } },
  absent: { doc: 'Keep a beacon out of the config.', params: { name, save } },
  enabled: { doc: 'Keep a beacon switched on.', params: { name } },
  disabled: { doc: 'Keep a beacon switched off.', params: { name } },
});
