import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const light = true;
const at_time = p.string('Minutes to wait, or a time as `shutdown` takes it.').optional();
const utc_offset = p.string('A zone such as `+0530`, in place of the local one.').optional();

export default defineSpecs('system', {
  halt: { doc: 'Stop the host.', params: {} },
  poweroff: { doc: 'Stop the host and turn it off.', params: {} },
  reboot: { doc: 'Restart the host.', params: { at_time } },
  shutdown: { doc: 'Shut the host down.', params: { at_time } },
  init: { doc: 'Change the run level.', params: { runlevel: p.string('The run level.') } },
  get_system_time: { doc: 'Give the time, as `07:16:13 AM`.', params: { utc_offset }, light },
  get_system_date: { doc: 'Give the date, as `Fri 12/25/2026`.', params: { utc_offset }, light },
  get_system_date_time: { doc: 'Give the date and time, as `2026-12-25 07:16:13`.', params: { utc_offset }, light },
  set_system_date_time: {
    doc: 'Set the clock. What is not given stays as it is.',
    params: {
      years: p.int('The year.').optional(),
      months: p.int('The month, from 1.').optional(),
      days: p.int('The day of the month.').optional(),
      hours: p.int('The hour, up to 23.').optional(),
      minutes: p.int('The minute.').optional(),
      seconds: p.int('The second.').optional(),
      utc_offset,
    },
  },
  get_computer_name: { doc: "Give the host's name.", params: {}, light },
  set_computer_name: { doc: 'The same as `network.mod_hostname`.', params: { hostname: p.string('The new name.') } },
  get_computer_desc: {
    doc: "Give the host's description from /etc/machine-info. With none it is empty, or False without systemd.",
    params: {},
    light,
  },
});
