import { implementFunctions, timezoneFunctionSpecs } from '@salt-ts/catalog/internal';
import { mustRun } from '../host/run.js';
import { clockKeepsUtc, currentZone, isCurrentZone, setClock, setZone } from './zone.js';

export default implementFunctions(timezoneFunctionSpecs, {
  get_zone: currentZone,
  get_zonecode: async () => (await mustRun(['date', '+%Z'])).trim(),
  get_offset: async () => (await mustRun(['date', '+%z'])).trim(),
  zone_compare: (_context, { timezone }) => isCurrentZone(timezone),
  set_zone: (_context, { timezone }) => setZone(timezone).then(() => true),
  get_hwclock: () => (clockKeepsUtc() ? 'UTC' : 'localtime'),
  set_hwclock: (_context, { clock }) => setClock(clock === 'UTC').then(() => true),
});
