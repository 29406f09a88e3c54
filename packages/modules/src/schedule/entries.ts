import type { Args, Context, scheduleStateSpecs } from '@salt-ts/catalog/internal';
import { type Dict, dict, isDict } from '@salt-ts/core/internal';
import { allEntries } from './routine-settings.js';
import { readTimetable } from './timetable.js';

type EntryArgs = Args<(typeof scheduleStateSpecs)['present']['params']> & { readonly test?: boolean };

/** An entry as it is stored, checked. */
export function entryFrom({
  name,
  job_args,
  job_kwargs,
  persist: _persist,
  offline: _offline,
  test: _test,
  ...rest
}: EntryArgs): Dict {
  const entry = withDefaults(name, dict({ ...rest, args: job_args, kwargs: job_kwargs }));
  readTimetable(name, entry);
  return entry;
}

export function withDefaults(name: string, entry: Dict): Dict {
  return new Map([...dict({ enabled: true, jid_include: true, maxrunning: 1, name }), ...entry]);
}

export async function currentEntry(context: Context, name: string): Promise<Dict | undefined> {
  const entry = allEntries(context.opts, await context.pillar(), 'schedule').get(name);
  return isDict(entry) ? withDefaults(name, entry) : undefined;
}
