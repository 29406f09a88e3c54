import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { timezone } from './timezone.js';

export default defineSpecs('timezone', {
  system: {
    doc: 'Keep the host in a time zone.',
    params: { name: timezone, utc: p.bool('Whether the hardware clock keeps UTC.').default(true) },
  },
});
