import { implementStates, orchestrationStateSpecs } from '@salt-ts/catalog/internal';
import { callOf, parallelRunners } from './master-states.js';
import { functionOnMinions, stateOnMinions } from './minion-states.js';
import { waitForEvent } from './wait-for-event.js';

export default implementStates(orchestrationStateSpecs, {
  state: stateOnMinions,
  function: functionOnMinions,
  runner: callOf('runner'),
  wheel: callOf('wheel'),
  parallel_runners: parallelRunners,
  wait_for_event: waitForEvent,
});
