import { Registry } from '@salt-ts/catalog/internal';
import type { RunnerDefinition } from '../runners/runner.js';

/** Functions that manage the master itself. They are written and called as runners are, under names of their own. */
export const wheels: Registry<RunnerDefinition> = new Registry([
  { config: () => import('./config.js'), key: () => import('./key.js'), minions: () => import('./minions.js') },
]);
