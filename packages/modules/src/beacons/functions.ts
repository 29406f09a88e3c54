import { beaconsFunctionSpecs, type Context, implementFunctions } from '@salt-ts/catalog/internal';
import { type Data, dict, formatError, type Value } from '@salt-ts/core/internal';
import { dumpYaml } from '@salt-ts/renderer/internal';
import { allEntries, changeEntry, entriesIn, named, routinePath, saveEntries } from '../schedule/routine-settings.js';
import { beaconKinds, makeWatcher } from './beacon.js';
import { currentBeacon, switchedBeacon } from './entries.js';

type Edit = { readonly name: string; readonly test: boolean };

const failed = (comment: string): Data => ({ result: false, comment });
const asYaml = (beacons: Value): string => dumpYaml(dict({ beacons }), { flowStyle: false });

async function change(context: Context, { name, test }: Edit, entry: Value, done: string): Promise<Data> {
  if (!test) await changeEntry(context, 'beacons', name, entry, false);
  return { result: true, comment: `${name === 'enabled' ? 'Beacons' : name} ${test ? 'would be' : 'now'} ${done}` };
}

/** Changes a beacon of the config. One from pillar is changed there. */
async function edit(context: Context, args: Edit, edited: (old: Value) => Value, done: string): Promise<Data> {
  const old = entriesIn(context.opts, 'beacons').get(args.name);
  if (old !== undefined) return change(context, args, edited(old), done);
  return failed(
    (await currentBeacon(context, args.name))
      ? `${args.name} comes from pillar: change it there`
      : `There is no beacon ${args.name}`,
  );
}

const faultOf = ({ opts }: Context, name: string, entry: Value): Promise<Data | undefined> =>
  makeWatcher(opts, name, entry).then(
    () => undefined,
    (error: unknown) => failed(formatError(error)),
  );

export default implementFunctions(beaconsFunctionSpecs, {
  async list(context, { return_yaml, include_pillar, include_opts }) {
    const all = allEntries(
      include_opts ? context.opts : dict(),
      include_pillar ? await context.pillar() : undefined,
      'beacons',
    );
    return all.size === 0 ? { beacons: {} } : return_yaml ? asYaml(all) : all;
  },
  list_available: ({ opts }, { return_yaml }) => (return_yaml ? asYaml(beaconKinds(opts)) : beaconKinds(opts)),
  async add(context, args) {
    if (await currentBeacon(context, args.name)) return { result: true, comment: `${args.name} is configured already` };
    return (await faultOf(context, args.name, args.beacon_data)) ?? change(context, args, args.beacon_data, 'added');
  },
  modify: async (context, args) =>
    (await faultOf(context, args.name, args.beacon_data)) ?? edit(context, args, () => args.beacon_data, 'modified'),
  delete: (context, args) => edit(context, args, () => null, 'removed'),
  async reset(context, { test }) {
    for (const [name] of named(entriesIn(context.opts, 'beacons')))
      await change(context, { name, test }, null, 'removed');
    return { result: true, comment: `The config's beacons ${test ? 'would be' : 'are'} removed` };
  },
  async save(context, { test }) {
    if (!test) await saveEntries(context, 'beacons', () => entriesIn(context.opts, 'beacons'));
    return {
      result: true,
      comment: `The beacons ${test ? 'would be' : 'are'} saved in ${routinePath(context.opts, 'beacons')}`,
    };
  },
  enable: (context, { test }) => change(context, { name: 'enabled', test }, true, 'enabled'),
  disable: (context, { test }) => change(context, { name: 'enabled', test }, false, 'disabled'),
  enable_beacon: (context, args) => edit(context, args, (old) => switchedBeacon(old, true), 'enabled'),
  disable_beacon: (context, args) => edit(context, args, (old) => switchedBeacon(old, false), 'disabled'),
});
