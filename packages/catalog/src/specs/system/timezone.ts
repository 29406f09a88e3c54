import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const timezone = p.string('A time zone, such as `Europe/Paris`.');

export default defineSpecs('timezone', {
  get_zone: { doc: "Give the host's time zone.", light: true, params: {} },
  get_zonecode: { doc: 'Give its abbreviation now, such as CET.', params: {} },
  get_offset: { doc: 'Give its offset from UTC now, such as +0100.', params: {} },
  zone_compare: { doc: 'Tell whether the host is in a time zone.', light: true, params: { timezone } },
  set_zone: { doc: "Set the host's time zone.", params: { timezone } },
  get_hwclock: { doc: 'Tell what the hardware clock keeps: UTC or localtime.', light: true, params: {} },
  set_hwclock: {
    doc: 'Set what the hardware clock keeps.',
    params: { clock: p.choice(['UTC', 'localtime'], 'The kind of time.') },
  },
});
