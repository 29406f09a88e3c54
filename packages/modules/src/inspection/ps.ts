import { type Args, implementFunctions, psFunctionSpecs as specs } from '@salt-ts/catalog/internal';
import {
  compileRegex,
  type Data,
  didYouMean,
  errorCode,
  float,
  messageOf,
  SaltError,
  type Value,
} from '@salt-ts/core/internal';
import { setTimeout as sleep } from 'node:timers/promises';
import { mustRun } from '../host/run.js';
import { systemFiles } from '../host/system-files.js';
import { formatTime } from './clock.js';
import { bootTime, pageSize, TICKS_PER_SECOND } from './counters.js';
import { otherProcesses, type Process, PROCESS_STATES, processIds, processLink, readProcess } from './processes.js';
import * as resources from './resources.js';

/** Fields of /proc/PID/stat. */
const STAT = {
  ppid: 4,
  user: 14,
  system: 15,
  children_user: 16,
  children_system: 17,
  nice: 19,
  threads: 20,
  start: 22,
  iowait: 42,
};

export default implementFunctions(specs, {
  get_pid_list: processIds,
  proc_info(_, { pid, attrs }) {
    const found = readProcess(pid);
    if (!found) throw new SaltError('not-found', `there is no process ${pid}`);
    const all = attributesOf(found);
    const names = Object.keys(all);
    const unknown = attrs?.find((name) => !names.includes(name));
    if (unknown === undefined) return Object.fromEntries((attrs ?? names).map((name) => [name, all[name]]));
    const help = didYouMean(unknown, names) ?? `there are ${names.join(', ')}`;
    throw new SaltError('invalid-argument', `a process has no attribute "${unknown}"`, { help });
  },
  async top(_, { num_processes, interval }) {
    const ticksOf = ({ stat }: Process): number => stat(STAT.user) + stat(STAT.system);
    const before = new Map(otherProcesses().map((one) => [one.pid, ticksOf(one)]));
    await sleep(interval * 1000);
    const spent = (one: Process): number => ticksOf(one) - (before.get(one.pid) ?? 0);
    const busiest = otherProcesses()
      .sort((a, b) => spent(b) - spent(a))
      .slice(0, num_processes || undefined);
    return busiest.map((one) => ({
      cmd: one.cmdline.length > 0 ? one.cmdline : one.name,
      user: one.username,
      status: one.status,
      pid: one.pid,
      create_time: startOf(one),
      cpu: timesOf(one),
      mem: memoryOf(one),
    }));
  },
  pgrep(_, args) {
    const found = findProcesses(args);
    return found.length > 0 ? found : null;
  },
  pkill(_, args) {
    if (args.pattern.trim() === '')
      throw new SaltError('invalid-argument', 'an empty pattern would signal every process');
    const killed = findProcesses({ ...args, pattern_is_regex: false }).filter((pid) => send(pid, args.signal));
    return killed.length > 0 ? { killed } : null;
  },
  kill_pid: (_, { pid, signal }) => send(pid, signal),
  async psaux(_, { name }) {
    const regex = compileRegex(name);
    const lines = (await mustRun(['ps', 'auxww'])).trimEnd().split('\n');
    const found = lines.filter((line) => regex.search(line) && !line.includes('ps.psaux'));
    return [name, found, `${found.length} occurrence(s).`];
  },
  status(_, { status }) {
    const known = Object.values(PROCESS_STATES);
    if (!known.includes(status)) throw new SaltError('invalid-argument', `"status" must be one of ${known.join(', ')}`);
    return otherProcesses().flatMap((one) => (one.status === status ? [{ name: one.name, pid: one.pid }] : []));
  },
  cpu_percent: async (_, { interval, per_cpu }) => oneOrAll(await resources.cpuPercents(interval, per_cpu), per_cpu),
  cpu_times: (_, { per_cpu }) => oneOrAll(resources.cpuTimes(per_cpu), per_cpu),
  num_cpus: () => resources.cpuTicks(true).length,
  virtual_memory: resources.virtualMemory,
  swap_memory: resources.swapMemory,
  total_physical_memory: () => resources.virtualMemory()['total'],
  disk_partitions: (_, { all }) => resources.partitions(all),
  disk_usage: (_, { path }) => resources.spaceAt(path),
  disk_partition_usage: (_, { all }) =>
    Promise.all(
      resources.partitions(all).map(async (mount) => ({ ...mount, ...(await resources.spaceAt(mount.mountpoint)) })),
    ),
  boot_time: (_, { time_format }) => (time_format ? formatTime(time_format, new Date(bootTime() * 1000)) : bootTime()),
  network_io_counters: (_, args) => resources.networkTraffic(args.interface),
  disk_io_counters: (_, { device }) => resources.diskTraffic(device),
});

function oneOrAll(values: Value[], wantsAll: boolean): Value | undefined {
  return wantsAll ? values : values[0];
}

function findProcesses({ pattern, user, full, pattern_is_regex }: Args<typeof specs.pgrep.params>): number[] {
  const fits = (text: string): boolean =>
    pattern_is_regex ? compileRegex(pattern).search(text) !== null : text.includes(pattern);
  return otherProcesses()
    .filter((one) => (user === undefined || one.username === user) && fits(full ? one.cmdline.join(' ') : one.name))
    .map(({ pid }) => pid);
}

/** Tells whether the process was there. */
function send(pid: number, signal: number): boolean {
  // To the kernel, 0 and below mean a whole group, or every process.
  if (pid <= 0) throw new SaltError('invalid-argument', `${pid} is not the id of a process`);
  try {
    return process.kill(pid, signal);
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return false;
    throw new SaltError(
      'cannot-signal',
      `cannot send signal ${signal} to process ${pid}: ${errorCode(error) ?? messageOf(error)}`,
    );
  }
}

function attributesOf(one: Process): Record<string, Data> {
  const { pid, name, cmdline, status, username, uids, gids, stat } = one;
  return {
    pid,
    ppid: stat(STAT.ppid),
    name,
    cmdline,
    exe: processLink(pid, 'exe'),
    cwd: processLink(pid, 'cwd'),
    status,
    username,
    uids,
    gids,
    nice: stat(STAT.nice),
    num_threads: stat(STAT.threads),
    num_fds: systemFiles.list(`/proc/${pid}/fd`).length,
    create_time: startOf(one),
    cpu_times: Object.values(timesOf(one)),
    memory_info: Object.values(memoryOf(one)),
  };
}

function startOf({ stat }: Process): Value {
  return float(bootTime() + stat(STAT.start) / TICKS_PER_SECOND);
}

function timesOf({ stat }: Process): Record<string, Value> {
  const kinds = ['user', 'system', 'children_user', 'children_system', 'iowait'] as const;
  return Object.fromEntries(kinds.map((kind) => [kind, float(stat(STAT[kind]) / TICKS_PER_SECOND)]));
}

function memoryOf({ pid }: Process): Record<string, number> {
  const page = pageSize();
  const sizes = systemFiles
    .rows(`/proc/${pid}/statm`)
    .flat()
    .map((pages) => Number(pages) * page);
  const [vms = 0, rss = 0, shared = 0, text = 0, lib = 0, data = 0, dirty = 0] = sizes;
  return { rss, vms, shared, text, lib, data, dirty };
}
