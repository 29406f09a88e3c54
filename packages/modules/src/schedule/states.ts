import { implementStates, type Phases, scheduleStateSpecs } from '@salt-ts/catalog/internal';
import { isDict } from '@salt-ts/core/internal';
import { currentEntry, entryFrom } from './entries.js';
import { entryState } from './entry-state.js';
import { entriesIn } from './routine-settings.js';

type Named = { readonly name: string; readonly persist: boolean };

const inSchedule = { routine: 'schedule', current: currentEntry, persists: ({ persist }: Named) => persist } as const;

function switched(enabled: boolean): Phases<Named> {
  const word = enabled ? 'enabled' : 'disabled';
  return entryState({
    ...inSchedule,
    word,
    wanted: (_args, old) => (isDict(old) ? new Map(old).set('enabled', enabled) : undefined),
  });
}

export default implementStates(scheduleStateSpecs, {
  present: entryState({ ...inSchedule, wanted: entryFrom }),
  absent: entryState<Named>({
    ...inSchedule,
    current: async ({ opts }, name) => entriesIn(opts, 'schedule').get(name),
    wanted: () => null,
  }),
  enabled: switched(true),
  disabled: switched(false),
});
