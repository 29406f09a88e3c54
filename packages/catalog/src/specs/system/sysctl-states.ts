import { defineSpecs } from '../../spec.js';
import { setting } from './sysctl.js';

export default defineSpecs('sysctl', {
  present: { doc: 'Keep a kernel parameter set, now and at boot.', params: setting },
});
