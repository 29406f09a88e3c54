import { callFunction, type Context, implementFunctions, scheduleFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, equals, isDict, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { dumpYaml } from '@salt-ts/renderer/internal';
import { currentEntry, entryFrom, withDefaults } from './entries.js';
import { readMoment } from './moments.js';
import {
  allEntries,
  changeEntry,
  entriesIn,
  named,
  routinePath,
  savedEntries,
  saveEntries,
} from './routine-settings.js';
import { readTimetable } from './timetable.js';

interface Edit {
  readonly persist: boolean;
  readonly test: boolean;
}

const failed = (comment: string): Data => ({ result: false, comment, changes: {} });
const missing = (name: string): Data => failed(`The schedule has no entry ${name}`);

async function change(
  context: Context,
  name: string,
  entry: Value,
  { persist, test }: Edit,
  done: string,
): Promise<Data> {
  if (test) return { result: true, comment: `${name} would be ${done}`, changes: {} };
  await changeEntry(context, 'schedule', name, entry, persist);
  return { result: true, comment: `${name} was ${done}`, changes: new Map([[name, done]]) };
}

const switchEntry =
  (enabled: boolean) =>
  async (context: Context, args: Edit & { name: string }): Promise<Data> => {
    const entry = await currentEntry(context, args.name);
    if (!entry) return missing(args.name);
    // A copy in the config would hide later edits of the pillar for good, so that switch is not saved.
    const persist = args.persist && entriesIn(context.opts, 'schedule').has(args.name);
    return change(
      context,
      args.name,
      entry.set('enabled', enabled),
      { ...args, persist },
      enabled ? 'enabled' : 'disabled',
    );
  };

const switchAll =
  (enabled: boolean) =>
  async (context: Context, { persist, test }: Edit): Promise<Data> => {
    const state = enabled ? 'enabled' : 'disabled';
    if (!test) await changeEntry(context, 'schedule', 'enabled', enabled, persist);
    return {
      result: true,
      comment: `The schedule ${test ? 'would be' : 'is'} ${state}`,
      changes: test ? {} : { schedule: state },
    };
  };

function askDaemon(context: Context, request: string, body: Data): Promise<Value> {
  if (context.minion?.askDaemon) return context.minion.askDaemon(request, body);
  throw new SaltError('no-daemon', "only the minion's daemon knows this", { help: 'call it through the master' });
}

async function moveRun(
  context: Context,
  name: string,
  from: string,
  to: string | undefined,
  format: string | undefined,
): Promise<Data> {
  if (!(await currentEntry(context, name))) return missing(name);
  const time = (text: string): number => readMoment(text, format, new Date()).getTime();
  await askDaemon(context, 'move', { name, from: time(from), to: to && time(to) });
  return { result: true, comment: `The run of ${name} at ${from} is ${to ? `moved to ${to}` : 'left out'}` };
}

export default implementFunctions(scheduleFunctionSpecs, {
  async list(context, { show_all, show_disabled, where, return_yaml }) {
    const all = allEntries(
      where === 'pillar' ? dict() : context.opts,
      where === 'opts' ? undefined : await context.pillar(),
      'schedule',
    );
    const saved = savedEntries(context.opts, 'schedule');
    const shown: Dict = new Map(all.has('enabled') ? [['enabled', truthy(all.get('enabled'))]] : []);
    for (const [name, written] of named(all)) {
      const entry = isDict(written) ? withDefaults(name, written).set('saved', saved.has(name)) : undefined;
      if (entry && (show_all || !name.startsWith('__')) && (show_disabled || truthy(entry.get('enabled'))))
        shown.set(name, entry);
    }
    if (shown.size === 0) return { schedule: {} };
    return return_yaml ? dumpYaml(dict({ schedule: shown }), { flowStyle: false }) : shown;
  },
  is_enabled: async (context, { name }) =>
    name === undefined
      ? (entriesIn(context.opts, 'schedule').get('enabled') ?? true)
      : ((await currentEntry(context, name)) ?? {}),
  async add(context, args) {
    if (await currentEntry(context, args.name)) return failed(`The schedule has an entry ${args.name} already`);
    return change(context, args.name, entryFrom(args), args, 'added');
  },
  async modify(context, args) {
    const old = await currentEntry(context, args.name);
    if (!old) return missing(args.name);
    const entry = entryFrom({ ...args, function: args.function ?? str(old.get('function') ?? '') });
    if (equals(old, entry)) return { result: true, comment: `${args.name} is as asked`, changes: {} };
    if (!args.test) await changeEntry(context, 'schedule', args.name, entry, args.persist);
    const comment = `${args.name} ${args.test ? 'would be' : 'was'} modified`;
    return { result: true, comment, changes: new Map([[args.name, dict({ old, new: entry })]]) };
  },
  async delete(context, args) {
    if (entriesIn(context.opts, 'schedule').has(args.name)) return change(context, args.name, null, args, 'removed');
    return (await currentEntry(context, args.name))
      ? failed(`${args.name} comes from pillar: remove it there`)
      : missing(args.name);
  },
  async purge(context, args) {
    const names = named(entriesIn(context.opts, 'schedule')).map(([name]) => name);
    for (const name of names) await change(context, name, null, args, 'removed');
    const comment = names.map((name) => `${name} ${args.test ? 'would be' : 'was'} removed`);
    return { result: true, comment, changes: new Map(args.test ? [] : names.map((name) => [name, 'removed'])) };
  },
  enable_job: switchEntry(true),
  disable_job: switchEntry(false),
  enable: switchAll(true),
  disable: switchAll(false),
  async save(context, { test }) {
    if (!test) await saveEntries(context, 'schedule', () => entriesIn(context.opts, 'schedule'));
    return {
      result: true,
      comment: `The schedule ${test ? 'would be' : 'is'} saved in ${routinePath(context.opts, 'schedule')}`,
    };
  },
  async reload(context) {
    for (const [name, entry] of savedEntries(context.opts, 'schedule'))
      await changeEntry(context, 'schedule', str(name), entry, false);
    return { result: true, comment: ['The saved schedule is in force'] };
  },
  async run_job(context, { name, force }) {
    const entry = await currentEntry(context, name);
    if (!entry) return missing(name);
    const { enabled, fun, args, kwargs } = readTimetable(name, entry);
    if (!enabled && !force) return { result: true, comment: `${name} is disabled` };
    await (context.minion?.askDaemon?.('run', { name }) ?? callFunction(context, fun, args, kwargs));
    return { result: true, comment: `${name} was started` };
  },
  async show_next_fire_time(context, { name }) {
    const status = await askDaemon(context, 'status', { name });
    return isDict(status) ? { result: true, next_fire_time: status.get('_next_fire_time') } : missing(name);
  },
  async job_status(context, { name }) {
    const [entry, status] = [await currentEntry(context, name), await askDaemon(context, 'status', { name })];
    return entry && isDict(status) ? new Map([...entry, ...status]) : {};
  },
  skip_job: (context, args) => moveRun(context, args.name, args.current_time, undefined, args.time_fmt),
  postpone_job: (context, args) => moveRun(context, args.name, args.current_time, args.new_time, args.time_fmt),
});
