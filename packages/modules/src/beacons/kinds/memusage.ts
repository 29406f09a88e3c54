import { freemem, totalmem } from 'node:os';
import { float } from '@salt-ts/core/internal';
import { asPercent, type Beacon, mappingOf, percentOf } from '../beacon.js';

const beacon: Beacon = (settings) => {
  const limit = percentOf(mappingOf(settings, 'the memusage beacon', ['percent']).get('percent'));
  return {
    poll() {
      const used = asPercent(totalmem() - freemem(), totalmem());
      return used >= limit ? [{ memusage: float(used) }] : [];
    },
  };
};

export default { beacon };
