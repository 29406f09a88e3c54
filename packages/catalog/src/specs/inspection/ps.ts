import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const light = true;
const pattern = p.string('Text that the name must hold.');
const user = p.string("Only this user's processes.").optional();
const full = p.bool('Search the whole command line.').default(false);
const signal = p.int("The signal's number.").default(15);
const per_cpu = p.bool('Give a list, with one entry a processor.').default(false);
const all = { all: p.bool('Count file systems without a device too.').default(false) };

export default defineSpecs('ps', {
  get_pid_list: { doc: 'List the ids of all processes.', params: {} },
  proc_info: {
    doc: 'Describe a process.',
    params: { pid: p.int('Its id.'), attrs: p.strings('Only these attributes.').optional() },
  },
  top: {
    doc: 'List the processes that use the most processor time.',
    params: { num_processes: p.int('How many.').default(5), interval: p.number('Seconds to measure for.').default(3) },
  },
  pgrep: {
    doc: 'List the ids of the processes that match, or give None.',
    params: { pattern, user, full, pattern_is_regex: p.bool('Take `pattern` as a regular expression.').default(false) },
  },
  pkill: { doc: 'Signal the processes that match.', params: { pattern, user, signal, full } },
  kill_pid: { doc: 'Signal a process, and tell whether it was there.', params: { pid: p.int('Its id.'), signal } },
  psaux: { doc: 'Give the lines of `ps aux` that match.', params: { name: p.string('A regular expression.') } },
  status: { doc: 'List the processes in one state.', params: { status: p.string('Such as `running` or `zombie`.') } },
  cpu_percent: {
    doc: 'Measure how busy the processors are.',
    params: { interval: p.number('Seconds to measure for.').default(0.1), per_cpu },
  },
  cpu_times: { doc: 'Give the seconds that the processors have spent in each mode.', params: { per_cpu }, light },
  num_cpus: { doc: 'Count the processors.', params: {}, light },
  virtual_memory: { doc: 'Give the use of memory, in bytes.', params: {}, light },
  swap_memory: { doc: 'Give the use of swap, in bytes.', params: {}, light },
  total_physical_memory: { doc: 'Give the size of memory, in bytes.', params: {}, light },
  disk_partitions: { doc: 'List the mounted file systems.', params: all, light },
  disk_usage: {
    doc: 'Give the use of the file system that holds a path, in bytes.',
    params: { path: p.string('The path.') },
  },
  disk_partition_usage: { doc: 'List the mounted file systems with their use.', params: all },
  boot_time: {
    doc: 'Tell when the host started.',
    params: { time_format: p.string('As for strftime. Without it, seconds since 1970.').optional() },
    light,
  },
  network_io_counters: {
    doc: 'Give the network counters, or False for an unknown interface.',
    params: { interface: p.string('Only this interface.').optional() },
    light,
  },
  disk_io_counters: {
    doc: 'Give the disk counters, or False for an unknown device.',
    params: { device: p.string('Only this device.').optional() },
    light,
  },
});
