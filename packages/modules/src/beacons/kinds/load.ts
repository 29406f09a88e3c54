import { loadavg } from 'node:os';
import { float, numeric, truthy } from '@salt-ts/core/internal';
import { badBeacon, type Beacon, mappingOf } from '../beacon.js';

const PERIODS = ['1m', '5m', '15m'];

/** Fires while a load average is outside its band, or with `onchangeonly` when one crosses an edge of it. */
const beacon: Beacon = (settings) => {
  mappingOf(settings, 'the load beacon', ['averages', 'emitatstartup', 'onchangeonly']);
  const averages = mappingOf(settings.get('averages'), 'averages', PERIODS);
  const bands = PERIODS.map((period) => {
    const band = averages.get(period) ?? [-Infinity, Infinity];
    const [low = NaN, high = NaN] = Array.isArray(band) ? band.map((edge) => Number(numeric(edge))) : [];
    if (!(low <= high)) throw badBeacon(`${period} must be a list of the lowest and the highest load`);
    return { low, high };
  });
  let before: string | undefined;
  return {
    poll() {
      const loads = loadavg();
      const sides = bands
        .map(({ low, high }, index) => ((loads[index] ?? 0) < low ? '<' : (loads[index] ?? 0) > high ? '>' : '='))
        .join('');
      const atStart = before === undefined && truthy(settings.get('emitatstartup') ?? true);
      const fires = truthy(settings.get('onchangeonly')) ? sides !== (before ?? sides) : sides !== '===';
      before = sides;
      return atStart || fires
        ? [Object.fromEntries(PERIODS.map((period, index) => [period, float(loads[index] ?? 0)]))]
        : [];
    },
  };
};

export default { beacon };
