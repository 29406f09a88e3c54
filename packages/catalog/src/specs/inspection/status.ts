import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const light = true;

export default defineSpecs('status', {
  time: {
    doc: 'Give the local time.',
    params: { format: p.string('As for strftime.').default('%A, %d. %B %Y %I:%M%p') },
    light,
  },
  uptime: { doc: 'Tell how long the host has been up.', params: {} },
  loadavg: { doc: 'Give the load averages.', params: {}, light },
  nproc: { doc: 'Count the processors.', params: {}, light },
  version: { doc: "Give the kernel's version line.", params: {}, light },
  cpuinfo: { doc: 'Describe the processor.', params: {}, light },
  cpustats: { doc: "Give the kernel's processor counters.", params: {}, light },
  meminfo: { doc: "Give the kernel's memory figures.", params: {}, light },
  vmstats: { doc: "Give the kernel's virtual memory counters.", params: {}, light },
  diskstats: { doc: 'Give the counters of each block device.', params: {}, light },
  netdev: { doc: 'Give the counters of each network interface.', params: {}, light },
  netstats: { doc: "Give the kernel's protocol counters.", params: {}, light },
  diskusage: {
    doc: 'Give the total and the available bytes of file systems.',
    params: { args: p.rest('Paths, or globs of file system types. All by default.') },
  },
  procs: { doc: 'Give the user and the command of each process.', params: {} },
  pid: {
    doc: 'Give the ids of the processes whose command matches, one a line.',
    params: { sig: p.string('A regular expression.') },
  },
  w: { doc: 'List who is logged in.', params: {} },
  all_status: { doc: 'Give the results of the other status functions together.', params: {} },
  custom: { doc: 'Give the figures that options such as `status.meminfo.custom` name.', params: {} },
});
