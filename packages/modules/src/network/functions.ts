import { type Args, type Context, implementFunctions, networkFunctionSpecs as specs } from '@salt-ts/catalog/internal';
import {
  addressBits,
  broadcastOf,
  type Data,
  dict,
  didYouMean,
  formatAddress,
  formatNetwork,
  hasHostBits,
  int,
  type IpAddress,
  isAddressOfKind,
  matchGlob,
  netmaskOf,
  networkContains,
  networkOf,
  networkSize,
  parseNetwork,
  reversePointer,
} from '@salt-ts/core/internal';
import { hostname } from 'node:os';
import { mustRun, runProgram } from '../host/run.js';
import { systemFiles } from '../host/system-files.js';
import { expectAddress, expectNetwork } from './arguments.js';
import { describeInterface, describeRoute } from './describe.js';
import { type Interface, type InterfaceAddress, readInterfaces, sortedAddresses } from './interfaces.js';
import { resolveOwnName } from './own-name.js';
import { defaultRoutes, readRoutes } from './routes.js';
import { activeTcp, netstat } from './sockets.js';

type Selection = Partial<Args<typeof specs.ip_networks.params> & Args<typeof specs.ip_addrs.params>>;

const hardwareAddress = aboutInterface(({ hwaddr }) => hwaddr);
const versionsOf = (family: 'inet' | 'inet6' | undefined): (4 | 6)[] => (family ? [family === 'inet' ? 4 : 6] : [4, 6]);

export default implementFunctions(specs, {
  interfaces: () => new Map(readInterfaces().map((one) => [one.name, dict(describeInterface(one))])),
  interface: aboutInterface((one) => describeInterface(one)['inet']),
  interface_ip: aboutInterface(
    ({ addresses }) => addresses.filter(({ version }) => version === 4).map(formatAddress)[0],
  ),
  hw_addr: hardwareAddress,
  hwaddr: hardwareAddress,
  ip_addrs: (context, args) => listAddresses(context, 4, args),
  ipaddrs: (context, args) => listAddresses(context, 4, args),
  ip_addrs6: (context, args) => listAddresses(context, 6, args),
  ipaddrs6: (context, args) => listAddresses(context, 6, args),
  ip_networks: (_, args) => listNetworks(4, args),
  ip_networks6: (_, args) => listNetworks(6, args),
  subnets: (_, { interfaces }) => listNetworks(4, { interface: interfaces }),
  subnets6: () => listNetworks(6, {}),
  in_subnet: (context, { cidr }) => [...select(4, {}), ...select(6, {})].some(subnetTest(context, cidr)),
  ifacestartswith: (_, { cidr }) =>
    select(4, { include_loopback: true })
      .filter((address) => !address.secondary && formatAddress(address).startsWith(cidr))
      .map(({ label }) => label),
  ip_in_subnet: (context, { ip_addr, cidr }) => ip_addr.map(expectAddress).some(subnetTest(context, cidr)),
  calc_net: (_, { ip_addr, netmask }) =>
    formatNetwork(networkOf(expectNetwork(netmask === undefined ? ip_addr : `${ip_addr}/${netmask}`))),
  convert_cidr(_, { cidr }) {
    const network = networkOf(expectNetwork(cidr));
    return {
      network: formatAddress(network),
      netmask: formatAddress(netmaskOf(network)),
      broadcast: formatAddress(broadcastOf(network)),
    };
  },
  is_private: (_, { ip_addr }) => isAddressOfKind(expectAddress(ip_addr), 'private'),
  is_loopback: (_, { ip_addr }) => isAddressOfKind(expectAddress(ip_addr), 'loopback'),
  reverse_ip: (_, { ip_addr }) => reversePointer(expectAddress(ip_addr)),
  iphexval(_, { ip }) {
    const address = expectAddress(ip);
    return address.value
      .toString(16)
      .toUpperCase()
      .padStart(addressBits(address) / 4, '0');
  },
  routes: (_, { family }) =>
    versionsOf(family).flatMap((version) => readRoutes(systemFiles, version).map(describeRoute)),
  default_route: (_, { family }) =>
    versionsOf(family).flatMap((version) => defaultRoutes(systemFiles, version).map(describeRoute)),
  async get_route(_, { ip }) {
    const answer = await mustRun(['ip', 'route', 'get', formatAddress(expectAddress(ip))]);
    const after = (word: string): string | null => new RegExp(` ${word} (\\S+)`).exec(answer)?.[1] ?? null;
    return { destination: ip, gateway: after('via'), interface: after('dev'), source: after('src') };
  },
  arp() {
    const known = systemFiles
      .rows('/proc/net/arp')
      .slice(1)
      .filter(([, , flags]) => Number(flags) !== 0);
    return new Map(known.map(([address = '', , , hwaddr = '']) => [hwaddr, address]));
  },
  netstat,
  active_tcp: activeTcp,
  get_hostname: () => hostname(),
  get_fqdn: async () => (await resolveOwnName(systemFiles, hostname())).fqdn,
  mod_hostname: async (_, args) => (await import('./rename-host.js')).renameHost(args.hostname),
  async ping(_, { host, timeout, return_boolean }) {
    const patience = timeout ? ['-W', String(timeout)] : [];
    const { code, stdout, stderr } = await runProgram(['ping', ...patience, '-c', '4', '--', host]);
    return return_boolean ? code === 0 : (stdout + stderr).trimEnd();
  },
  connect: async (_, args) => (await import('./connect.js')).tryPort(args),
});

/** As in Salt, an unknown interface is answered with a sentence rather than an error, which templates test for. */
function aboutInterface(
  pick: (found: Interface) => Data | undefined,
): (context: Context, args: { iface: string }) => Data {
  return ({ log }, { iface }) => {
    const all = readInterfaces();
    const found = all.find(({ name }) => name === iface);
    if (found) return pick(found) ?? '';
    const names = all.map(({ name }) => name);
    const complaint = `Interface "${iface}" does not exist; ${didYouMean(iface, names) ?? `there are ${names.join(', ')}`}`;
    log.error(complaint);
    return complaint;
  };
}

function select(version: 4 | 6, { interface: names, include_loopback }: Selection): InterfaceAddress[] {
  const patterns = names?.flatMap((name) => name.split(',')) ?? ['*'];
  return readInterfaces()
    .filter(({ name }) => patterns.some((pattern) => matchGlob(pattern.trim(), name)))
    .flatMap(({ addresses }) => addresses)
    .filter((address) => address.version === version && (include_loopback || !isAddressOfKind(address, 'loopback')));
}

function subnetTest({ log }: Context, cidr: string): (address: IpAddress) => boolean {
  const network = parseNetwork(cidr);
  if (network && !hasHostBits(network)) return (address) => networkContains(network, address);
  log.error(`"${cidr}" is not a subnet, so it holds no address`);
  return () => false;
}

function listAddresses(context: Context, version: 4 | 6, selection: Selection): string[] {
  const { cidr, type } = selection;
  const isOfType = (address: IpAddress): boolean =>
    !type || isAddressOfKind(address, 'private') === (type === 'private');
  return sortedAddresses(select(version, selection).filter(cidr ? subnetTest(context, cidr) : isOfType));
}

function listNetworks(version: 4 | 6, selection: Selection): Data {
  const networks = select(version, selection)
    .map(networkOf)
    .sort((a, b) => Number(a.value - b.value) || a.prefix - b.prefix);
  const described = new Map(
    networks.map((network) => [
      formatNetwork(network),
      dict({
        address: formatAddress(network),
        netmask: formatAddress(netmaskOf(network)),
        num_addresses: int(networkSize(network)),
        prefixlen: network.prefix,
      }),
    ]),
  );
  return selection.verbose ? described : [...described.keys()];
}
