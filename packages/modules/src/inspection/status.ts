import { callFunction, implementFunctions, statusFunctionSpecs } from '@salt-ts/catalog/internal';
import {
  compileRegex,
  type Data,
  dict,
  type Dict,
  float,
  isDict,
  matchGlob,
  str,
  type Value,
} from '@salt-ts/core/internal';
import { statfs } from 'node:fs/promises';
import { loadavg, uptime } from 'node:os';
import { findProgram, mustRun } from '../host/run.js';
import { splitRows, systemFiles } from '../host/system-files.js';
import { formatTime } from './clock.js';
import { counter, CPU_MODES, diskCounters, labelled, networkCounters } from './counters.js';
import { readMounts } from './mounts.js';
import { commandOf, otherProcesses } from './processes.js';

const PARTS = 'cpuinfo cpustats diskstats diskusage loadavg meminfo netdev netstats uptime vmstats w';

export default implementFunctions(statusFunctionSpecs, {
  time: (_, { format }) => formatTime(format),
  async uptime() {
    const seconds = Math.floor(uptime());
    const since = new Date(Date.now() - seconds * 1000);
    return {
      seconds,
      since_iso: since.toISOString().replace('Z', '000'),
      since_t: Math.floor(since.getTime() / 1000),
      days: Math.floor(seconds / 86_400),
      time: `${Math.floor(seconds / 3600) % 24}:${Math.floor(seconds / 60) % 60}`,
      users: findProgram('who') ? splitRows(await mustRun(['who'])).length : undefined,
    };
  },
  loadavg: () => new Map(loadavg().map((load, index) => [`${[1, 5, 15][index]}-min`, float(load)])),
  nproc: async ({ grains }) => (await grains()).get('num_cpus') ?? 0,
  version: () => systemFiles.text('/proc/version') ?? '',
  cpuinfo: () =>
    new Map(
      Array.from(systemFiles.fields('/proc/cpuinfo'), ([name, text]) => [
        name,
        name === 'flags' ? text.split(' ') : text,
      ]),
    ),
  cpustats: () =>
    new Map(systemFiles.rows('/proc/stat').map(([name = '', ...counts]) => [name, processorCounter(name, counts)])),
  meminfo: () =>
    new Map(
      Array.from(systemFiles.fields('/proc/meminfo'), ([name, text]) => {
        const [value, unit] = text.split(' ');
        return [name, dict({ value, unit })];
      }),
    ),
  vmstats: () => new Map(systemFiles.rows('/proc/vmstat').map(([name = '', count]) => [name, counter(count)])),
  diskstats: diskCounters,
  netdev: networkCounters,
  netstats() {
    // A row of names, then a row of counts, for each protocol.
    const rows = systemFiles.rows('/proc/net/netstat');
    const protocols: Dict = new Map();
    for (const [index, [protocol = '', ...names]] of rows.entries()) {
      if (index % 2 === 0) protocols.set(protocol.slice(0, -1), labelled(names, rows[index + 1]?.slice(1) ?? []));
    }
    return protocols;
  },
  diskusage: (_, { args }) => diskUsage(args.length > 0 ? args.map(str) : ['*']),
  procs: () =>
    new Map(otherProcesses().map((one) => [String(one.pid), dict({ user: one.username, cmd: commandOf(one) })])),
  pid(_, { sig }) {
    const regex = compileRegex(sig);
    return otherProcesses()
      .filter((one) => regex.search(commandOf(one)))
      .map(({ pid }) => pid)
      .join('\n');
  },
  w: logins,
  async all_status(context) {
    const all: Dict = new Map();
    for (const part of PARTS.split(' ')) all.set(part, await callFunction(context, `status.${part}`));
    return all;
  },
  async custom(context) {
    const settings = await callFunction(context, 'config.dot_vals', ['status']);
    const chosen: Dict = new Map();
    for (const [option, keys] of isDict(settings) ? settings : []) {
      const name = /^(status\.(?!custom\.)\w+)\.custom$/.exec(str(option))?.[1];
      const figures = name === undefined ? null : await callFunction(context, name);
      if (isDict(figures)) for (const key of [keys].flat()) chosen.set(key, figures.get(key) ?? 'UNKNOWN');
    }
    return chosen;
  },
});

function processorCounter(name: string, counts: string[]): Value {
  const [first = '', ...rest] = counts.map((count) => counter(count));
  if (name === 'cpu') return labelled(CPU_MODES.slice(0, 8), counts);
  if (name === 'intr') return dict({ total: first, irqs: rest });
  return name === 'softirq' ? dict({ total: first, softirqs: rest }) : first;
}

async function diskUsage(selectors: string[]): Promise<Dict> {
  const named = selectors.filter((selector) => selector.startsWith('/'));
  const typed = readMounts().filter(({ fstype }) => selectors.some((selector) => matchGlob(selector, fstype)));
  const usage: Dict = new Map();
  for (const path of [...named, ...typed.map(({ mountpoint }) => mountpoint)]) {
    // A mount that is closed to us is left out, unless it was asked for by name.
    const found = await (named.includes(path)
      ? statfs(path, { bigint: true })
      : statfs(path, { bigint: true }).catch(() => undefined));
    if (found) usage.set(path, dict({ available: found.bavail * found.bsize, total: found.blocks * found.bsize }));
  }
  return usage;
}

async function logins(): Promise<Data> {
  if (!findProgram('w')) return [];
  // Whether w prints a FROM column depends on how it was built, so its heading tells where the others are.
  const [, heading = [], ...rows] = splitRows(await mustRun(['w']));
  return rows.map((row) => {
    const column = (title: string): string => row[heading.indexOf(title)] ?? '';
    return {
      idle: column('IDLE'),
      jcpu: column('JCPU'),
      login: column('LOGIN@'),
      pcpu: column('PCPU'),
      tty: column('TTY'),
      user: column('USER'),
      what: row.slice(heading.indexOf('WHAT')).join(' '),
    };
  });
}
