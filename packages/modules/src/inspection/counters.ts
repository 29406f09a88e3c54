import { type Dict, int, type Value } from '@salt-ts/core/internal';
import { systemFiles } from '../host/system-files.js';

/** The unit of times in /proc, on every architecture that Node runs on. */
export const TICKS_PER_SECOND = 100;

export const CPU_MODES = ['user', 'nice', 'system', 'idle', 'iowait', 'irq', 'softirq', 'steal', 'guest', 'guest_nice'];

const DISK_COLUMNS =
  'major minor device reads_issued reads_merged sectors_read ms_spent_reading writes_completed writes_merged ' +
  'sectors_written ms_spent_writing io_in_progress ms_spent_in_io weighted_ms_spent_in_io';

const NETWORK_COLUMNS =
  'iface rx_bytes rx_packets rx_errs rx_drop rx_fifo rx_frame rx_compressed rx_multicast ' +
  'tx_bytes tx_packets tx_errs tx_drop tx_fifo tx_colls tx_carrier tx_compressed';

/** A word of /proc as an exact int, if it is one. Counters can pass 2^53. */
export function counter(word = ''): Value {
  return /^-?\d+$/.test(word) ? int(BigInt(word)) : word;
}

/** Pairs names with the words of a row. */
export function labelled(names: readonly string[], words: readonly string[]): Dict {
  return new Map(names.map((name, index) => [name, counter(words[index])]));
}

export function diskCounters(): Map<string, Dict> {
  return new Map(
    systemFiles.rows('/proc/diskstats').map((row) => [row[2] ?? '', labelled(DISK_COLUMNS.split(' '), row)]),
  );
}

export function networkCounters(): Map<string, Dict> {
  const rows = Array.from(systemFiles.fields('/proc/net/dev'), ([name, counts]) => [name, ...counts.split(/\s+/)]);
  return new Map(rows.map((row) => [row[0] ?? '', labelled(NETWORK_COLUMNS.split(' '), row)]));
}

/** In seconds since 1970. */
export function bootTime(): number {
  return Number(systemFiles.rows('/proc/stat').find(([name]) => name === 'btime')?.[1]);
}

/** In bytes. */
export function pageSize(): number {
  return parseInt(systemFiles.fields('/proc/self/smaps').get('KernelPageSize') ?? '4', 10) * 1024;
}
