import { type Dict, isDict, str, type Value } from '@salt-ts/core/internal';
import { type Engine, type Json, route } from './engine.js';
import { flag, invalid, type OptionTable, pairs, text, texts, translate, type Translation } from './options.js';

export type Network = Json & { Id: string; Name: string; Containers: Record<string, { Name: string }> | null };

const POOL: OptionTable = {
  subnet: ['pool', 'Subnet', text],
  iprange: ['pool', 'IPRange', text],
  gateway: ['pool', 'Gateway', text],
  aux_addresses: ['pool', 'AuxiliaryAddresses', pairs],
};

function pools(value: Value, option: string): Json[] {
  if (!Array.isArray(value) || !value.every(isDict)) throw invalid(option, 'a list of dicts');
  return value.map((options) => translate(POOL, { options })['pool'] ?? {});
}

const NETWORK: OptionTable = {
  ...POOL,
  driver: ['network', 'Driver', text],
  driver_opts: ['network', 'Options', pairs],
  internal: ['network', 'Internal', flag],
  attachable: ['network', 'Attachable', flag],
  ingress: ['network', 'Ingress', flag],
  enable_ipv6: ['network', 'EnableIPv6', flag],
  labels: ['network', 'Labels', pairs],
  scope: ['network', 'Scope', text],
  check_duplicate: ['ignored', 'CheckDuplicate', flag],
  ipam_driver: ['IPAM', 'Driver', text],
  ipam_opts: ['IPAM', 'Options', pairs],
  ipam_pools: ['IPAM', 'Config', pools],
};
const ALIASES = new Map(Object.entries({ ipv6: 'enable_ipv6', driver_opt: 'driver_opts', options: 'driver_opts' }));

const ENDPOINT: OptionTable = {
  aliases: ['endpoint', 'Aliases', texts],
  links: ['endpoint', 'Links', texts],
  ipv4_address: ['IPAMConfig', 'IPv4Address', text],
  ipv6_address: ['IPAMConfig', 'IPv6Address', text],
  link_local_ips: ['IPAMConfig', 'LinkLocalIPs', texts],
};

export function networkSettings(translation: Translation): Json {
  const { network, IPAM, pool } = translate(NETWORK, translation, ALIASES);
  if (pool && IPAM?.['Config']) throw invalid('ipam_pools', 'left out when subnet, gateway or iprange is given');
  return { ...network, ...((IPAM ?? pool) && { IPAM: { ...IPAM, ...(pool && { Config: [pool] }) } }) };
}

export function endpointSettings(options: Dict): Json {
  const { endpoint, IPAMConfig } = translate(ENDPOINT, { options });
  return { ...endpoint, ...(IPAMConfig && { IPAMConfig }) };
}

/** The `networks` of a state: names, or names with a list or dict of settings. */
export function wantedEndpoints(networks: readonly Value[]): Map<string, Json> {
  const entries = networks.flatMap((item): [Value, Value][] => (isDict(item) ? [...item] : [[item, null]]));
  return new Map(
    entries.map(([name, settings]) => {
      const dicts = Array.isArray(settings) ? settings : [settings ?? new Map()];
      if (!dicts.every(isDict)) throw invalid('networks', 'names, each alone or with dicts of settings');
      return [str(name), endpointSettings(new Map(dicts.flatMap((one) => [...one])))];
    }),
  );
}

export async function findNetwork(engine: Engine, name: string): Promise<Network | undefined> {
  const found = await engine.find<Network>(route`/networks/${name}`);
  // The engine also takes the start of an ID.
  return found?.Name === name || found?.Id === name ? found : undefined;
}

export function createNetwork(engine: Engine, Name: string, settings: Json): Promise<Json> {
  return engine.json('POST', '/networks/create', { body: { Name, CheckDuplicate: true, ...settings } });
}

export async function removeNetwork(engine: Engine, network: string): Promise<true> {
  await engine.bytes('DELETE', route`/networks/${network}`);
  return true;
}

export async function connect(
  engine: Engine,
  network: string,
  Container: string,
  EndpointConfig: Json = {},
): Promise<true> {
  await engine.bytes('POST', route`/networks/${network}/connect`, { body: { Container, EndpointConfig } });
  return true;
}

export async function disconnect(engine: Engine, network: string, Container: string): Promise<true> {
  await engine.bytes('POST', route`/networks/${network}/disconnect`, { body: { Container } });
  return true;
}
