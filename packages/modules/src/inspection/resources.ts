import { type Data, type Dict, float, int, type Value } from '@salt-ts/core/internal';
import { statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemFiles } from '../host/system-files.js';
import { CPU_MODES, diskCounters, networkCounters, pageSize, TICKS_PER_SECOND } from './counters.js';
import { type Mount, readMounts } from './mounts.js';

/** Each figure of ours with the kernel's counter, and how many of our units one of its units is. */
type Columns = Readonly<Record<string, string | readonly [counter: string, unit: bigint]>>;

const NETWORK_FIGURES: Columns = {
  bytes_sent: 'tx_bytes',
  bytes_recv: 'rx_bytes',
  packets_sent: 'tx_packets',
  packets_recv: 'rx_packets',
  errin: 'rx_errs',
  errout: 'tx_errs',
  dropin: 'rx_drop',
  dropout: 'tx_drop',
};

const DISK_FIGURES: Columns = {
  read_count: 'reads_issued',
  write_count: 'writes_completed',
  read_bytes: ['sectors_read', 512n],
  write_bytes: ['sectors_written', 512n],
  read_time: 'ms_spent_reading',
  write_time: 'ms_spent_writing',
  read_merged_count: 'reads_merged',
  write_merged_count: 'writes_merged',
  busy_time: 'ms_spent_in_io',
};

function percent(part: number, whole: number): Value {
  return float(whole > 0 ? Math.round((part / whole) * 1000) / 10 : 0);
}

/** The ticks in each mode: for all processors together, or for each. */
export function cpuTicks(perCpu: boolean): number[][] {
  const rows = systemFiles.rows('/proc/stat').filter(([name = '']) => (perCpu ? /^cpu\d/.test(name) : name === 'cpu'));
  return rows.map((row) => row.slice(1).map(Number));
}

export function cpuTimes(perCpu: boolean): Dict[] {
  return cpuTicks(perCpu).map(
    (ticks) => new Map(CPU_MODES.map((mode, at) => [mode, float((ticks[at] ?? 0) / TICKS_PER_SECOND)])),
  );
}

export async function cpuPercents(seconds: number, perCpu: boolean): Promise<Value[]> {
  const before = cpuTicks(perCpu);
  await sleep(seconds * 1000);
  return cpuTicks(perCpu).map((ticks, cpu) => {
    // The last two modes, for guests, are already counted in the first two.
    const spent = ticks.slice(0, 8).map((count, at) => count - (before[cpu]?.[at] ?? 0));
    const total = spent.reduce((sum, count) => sum + count, 0);
    const [, , , idle = 0, iowait = 0] = spent;
    return percent(total - idle - iowait, total);
  });
}

function memoryReader(): (name: string) => number {
  const fields = systemFiles.fields('/proc/meminfo');
  return (name) => parseInt(fields.get(name) ?? '0', 10) * 1024;
}

export function virtualMemory(): Record<string, Value> {
  const bytes = memoryReader();
  const [total, available] = [bytes('MemTotal'), bytes('MemAvailable')];
  return {
    total,
    available,
    percent: percent(total - available, total),
    used: total - available,
    free: bytes('MemFree'),
    active: bytes('Active'),
    inactive: bytes('Inactive'),
    buffers: bytes('Buffers'),
    cached: bytes('Cached') + bytes('SReclaimable'),
    shared: bytes('Shmem'),
    slab: bytes('Slab'),
  };
}

export function swapMemory(): Data {
  const bytes = memoryReader();
  const [total, free, page] = [bytes('SwapTotal'), bytes('SwapFree'), pageSize()];
  const moved = (name: string): number =>
    Number(systemFiles.rows('/proc/vmstat').find(([key]) => key === name)?.[1] ?? 0) * page;
  return {
    total,
    used: total - free,
    free,
    percent: percent(total - free, total),
    sin: moved('pswpin'),
    sout: moved('pswpout'),
  };
}

export function partitions(all: boolean): Mount[] {
  const onDevices = new Set([
    'zfs',
    ...systemFiles.rows('/proc/filesystems').flatMap((row) => (row.length === 1 ? row : [])),
  ]);
  return readMounts().filter(({ fstype }) => all || onDevices.has(fstype));
}

export async function spaceAt(path: string): Promise<Record<string, Data>> {
  const { bsize, blocks, bfree, bavail } = await statfs(path, { bigint: true });
  const [used, free] = [(blocks - bfree) * bsize, bavail * bsize];
  return { total: blocks * bsize, used, free, percent: percent(Number(used), Number(used + free)) };
}

export function networkTraffic(name: string | undefined): Data {
  const rows = [...networkCounters()].filter(([one]) => name === undefined || one === name);
  return rows.length > 0 && sum(rows, NETWORK_FIGURES);
}

export function diskTraffic(name: string | undefined): Data {
  // Partitions are left out of the total, since their disk counts the same traffic.
  const disks = name === undefined ? systemFiles.list('/sys/block') : [name];
  const rows = [...diskCounters()].filter(([one]) => disks.includes(one));
  return rows.length > 0 && sum(rows, DISK_FIGURES);
}

function sum(rows: readonly (readonly [string, Dict])[], columns: Columns): Dict {
  return new Map(
    Object.entries(columns).map(([figure, column]) => {
      const [name, unit] = typeof column === 'string' ? [column, 1n] : column;
      const counts = rows
        .map(([, row]) => row.get(name))
        .filter((count) => typeof count === 'number' || typeof count === 'bigint');
      return [figure, int(counts.reduce<bigint>((total, count) => total + BigInt(count) * unit, 0n))];
    }),
  );
}
