import { isDict, str, toPlain, type Value } from '@salt-ts/core/internal';
import { splitWords } from '../cmd/words.js';
import { textPairs } from '../host/variables.js';
import type { Json } from './engine.js';
import { type Convert, flag, invalid, number, type OptionTable, pairs, size, text, texts } from './options.js';
import { translate, type Translation } from './options.js';

export interface ContainerSettings {
  readonly Config: Json;
  readonly HostConfig: Json;
}

const words: Convert = (value) =>
  Array.isArray(value) ? texts(value) : splitWords(str(value)).map((word) => word.text);

const variables: Convert = (value, option) =>
  Object.entries(pairs(value, option) as Record<string, string>).map((pair) => pair.join('='));

/** `a:b` from a list of such, or from dicts. */
const joined: Convert = (value) =>
  (Array.isArray(value) ? value : [value]).flatMap((item) =>
    isDict(item) ? Array.from(item, (pair) => pair.map(str).join(':')) : texts(item),
  );

const binds: Convert = (value) =>
  isDict(value)
    ? Array.from(value, ([source, target]) => {
        if (!isDict(target)) return `${str(source)}:${str(target)}`;
        return `${str(source)}:${str(target.get('bind') ?? '')}:${str(target.get('mode') ?? (target.get('ro') ? 'ro' : 'rw'))}`;
      })
    : texts(value);

/** Each port of `80` or `8000-8002`. */
function portRange(range: string, option: string): number[] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
  const [from, to] = [Number(first), Number(last)];
  if (!(from <= to && to <= 65535)) throw invalid(option, `ports up to 65535, in quotes, not ${range}`);
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

function portKeys(definition: string, option: string): string[] {
  const [range = '', protocol = 'tcp'] = definition.split('/');
  return portRange(range, option).map((port) => `${port}/${protocol.toLowerCase()}`);
}

function setOf(keys: readonly string[]): Json {
  return Object.fromEntries(keys.map((key) => [key, {}]));
}

const portBindings: Convert = (value, option) => {
  const bindings: Record<string, Json[]> = {};
  const items = isDict(value)
    ? Array.from(value, ([inner, outer]) => `${str(outer ?? '')}:${str(inner)}`)
    : texts(value);
  for (const item of items) {
    const [, HostIp = '', outer = '', inner = ''] = /^(?:(?:\[?(.*?)\]?:)?([\d-]*):)?([^:]+)$/.exec(item) ?? [];
    const [keys, hostPorts] = [portKeys(inner, option), outer === '' ? [] : portRange(outer, option)];
    if (keys.length > 1 && outer !== '' && hostPorts.length !== keys.length)
      throw invalid(option, 'ranges of one length');
    for (const [index, key] of keys.entries()) {
      (bindings[key] ??= []).push({ HostIp, HostPort: keys.length > 1 ? String(hostPorts[index] ?? '') : outer });
    }
  }
  return bindings;
};

const restartPolicy: Convert = (value, option) => {
  if (isDict(value)) return toPlain(value);
  // YAML reads a bare `no` as false.
  const [Name = '', count = '0'] = (value === false ? 'no' : str(value)).split(':');
  return { Name, MaximumRetryCount: number(count, option) };
};

const devices: Convert = (value) =>
  texts(value).map((item) => {
    const [PathOnHost = '', PathInContainer = PathOnHost, CgroupPermissions = 'rwm'] = item.split(':');
    return { PathOnHost, PathInContainer, CgroupPermissions };
  });

const ulimits: Convert = (value, option) =>
  Object.entries(pairs(value, option) as Record<string, string>).map(([Name, limits]) => {
    const [soft = '', hard = soft] = limits.split(':');
    return { Name, Soft: number(soft, option), Hard: number(hard, option) };
  });

const healthcheck: Convert = (value, option) => {
  if (!isDict(value)) throw invalid(option, 'a dict');
  const capitalised = (key: Value): string =>
    str(key).replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  const check: Json = Object.fromEntries(Array.from(value, ([key, one]) => [capitalised(key), toPlain(one)]));
  return typeof check['Test'] === 'string' ? { ...check, Test: ['CMD-SHELL', check['Test']] } : check;
};

function part(name: string, fields: Record<string, readonly [string, Convert]>): OptionTable {
  return Object.fromEntries(Object.entries(fields).map(([option, entry]) => [option, [name, ...entry]]));
}

const OPTIONS: OptionTable = {
  ...part('Config', {
    command: ['Cmd', words],
    entrypoint: ['Entrypoint', words],
    environment: ['Env', variables],
    labels: ['Labels', pairs],
    ports: ['ExposedPorts', (value, option) => setOf(texts(value).flatMap((item) => portKeys(item, option)))],
    volumes: ['Volumes', (value) => setOf(texts(value))],
    healthcheck: ['Healthcheck', healthcheck],
    hostname: ['Hostname', text],
    domainname: ['Domainname', text],
    user: ['User', text],
    working_dir: ['WorkingDir', text],
    mac_address: ['MacAddress', text],
    stop_signal: ['StopSignal', text],
    stop_timeout: ['StopTimeout', number],
    tty: ['Tty', flag],
    stdin_open: ['OpenStdin', flag],
    network_disabled: ['NetworkDisabled', flag],
  }),
  ...part('HostConfig', {
    binds: ['Binds', binds],
    port_bindings: ['PortBindings', portBindings],
    restart_policy: ['RestartPolicy', restartPolicy],
    devices: ['Devices', devices],
    ulimits: ['Ulimits', ulimits],
    links: ['Links', joined],
    extra_hosts: ['ExtraHosts', joined],
    sysctls: ['Sysctls', pairs],
    storage_opt: ['StorageOpt', pairs],
    tmpfs: ['Tmpfs', (value, option) => textPairs(option, value)],
    cap_add: ['CapAdd', texts],
    cap_drop: ['CapDrop', texts],
    dns: ['Dns', texts],
    dns_opt: ['DnsOptions', texts],
    dns_search: ['DnsSearch', texts],
    group_add: ['GroupAdd', texts],
    security_opt: ['SecurityOpt', texts],
    volumes_from: ['VolumesFrom', texts],
    auto_remove: ['AutoRemove', flag],
    init: ['Init', flag],
    oom_kill_disable: ['OomKillDisable', flag],
    privileged: ['Privileged', flag],
    publish_all_ports: ['PublishAllPorts', flag],
    read_only: ['ReadonlyRootfs', flag],
    mem_limit: ['Memory', size],
    mem_reservation: ['MemoryReservation', size],
    memswap_limit: ['MemorySwap', size],
    shm_size: ['ShmSize', size],
    blkio_weight: ['BlkioWeight', number],
    cpu_period: ['CpuPeriod', number],
    cpu_quota: ['CpuQuota', number],
    cpu_shares: ['CpuShares', number],
    mem_swappiness: ['MemorySwappiness', number],
    oom_score_adj: ['OomScoreAdj', number],
    pids_limit: ['PidsLimit', number],
    cgroup_parent: ['CgroupParent', text],
    cpuset_cpus: ['CpusetCpus', text],
    cpuset_mems: ['CpusetMems', text],
    ipc_mode: ['IpcMode', text],
    network_mode: ['NetworkMode', text],
    pid_mode: ['PidMode', text],
    runtime: ['Runtime', text],
    userns_mode: ['UsernsMode', text],
    volume_driver: ['VolumeDriver', text],
  }),
  log_driver: ['LogConfig', 'Type', text],
  log_opt: ['LogConfig', 'Config', pairs],
  // Nothing attaches to a container that a state starts.
  detach: ['ignored', 'detach', flag],
};

const ALIASES = new Map(
  Object.entries({
    cmd: 'command',
    env: 'environment',
    expose: 'ports',
    interactive: 'stdin_open',
    label: 'labels',
    memory: 'mem_limit',
    memory_swap: 'memswap_limit',
    publish: 'port_bindings',
    publish_all: 'publish_all_ports',
    restart: 'restart_policy',
    rm: 'auto_remove',
    sysctl: 'sysctls',
    ulimit: 'ulimits',
    user_ns_mode: 'userns_mode',
    volume: 'volumes',
    workdir: 'working_dir',
  }),
);

export function containerSettings(translation: Translation): ContainerSettings {
  const { Config = {}, HostConfig = {}, LogConfig } = translate(OPTIONS, translation, ALIASES);
  const published = Object.keys(HostConfig['PortBindings'] ?? {});
  if (published.length > 0) Config['ExposedPorts'] = { ...(Config['ExposedPorts'] as Json), ...setOf(published) };
  return { Config, HostConfig: { ...HostConfig, ...(LogConfig && { LogConfig }) } };
}
