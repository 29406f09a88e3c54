import { type Args, type Context, digFunctionSpecs as specs, implementFunctions } from '@salt-ts/catalog/internal';
import { errorCode, messageOf, parseNetwork, reversePointer } from '@salt-ts/core/internal';
import { lookup, Resolver } from 'node:dns/promises';
import { expectAddress } from './arguments.js';

type ByHost = Args<typeof specs.A.params>;
type ByDomain = Args<typeof specs.NS.params>;

const absolute = (name: string): string => `${name}.`;

export default implementFunctions(specs, {
  A: findV4,
  a: findV4,
  AAAA: findV6,
  aaaa: findV6,
  CNAME: findAlias,
  cname: findAlias,
  PTR: findNames,
  ptr: findNames,
  NS: findNameServers,
  ns: findNameServers,
  MX: findMailServers,
  mx: findMailServers,
  async TXT(context, { host, nameserver }) {
    const records = await ask(context, nameserver, (dns) => dns.resolveTxt(host));
    return records.map((strings) => strings.map((text) => `"${text.replace(/["\\]/g, '\\$&')}"`).join(' '));
  },
  check_ip(_, { addr }) {
    const network = parseNetwork(addr);
    return network !== undefined && network.prefix >= (network.version === 4 ? 1 : 8);
  },
});

/** As in Salt, a lookup that fails gives no records. Unless the name simply has none, the log says why. */
async function ask<T>(
  { log }: Context,
  nameserver: string | undefined,
  query: (dns: Resolver) => Promise<T[]>,
): Promise<T[]> {
  try {
    const dns = new Resolver({ timeout: 3000, tries: 2 });
    if (nameserver) dns.setServers([nameserver.includes(':') ? nameserver : (await lookup(nameserver)).address]);
    return await query(dns);
  } catch (error) {
    if (!['ENODATA', 'ENOTFOUND'].includes(errorCode(error) ?? ''))
      log.warning(`a DNS lookup failed: ${messageOf(error)}`);
    return [];
  }
}

function findV4(context: Context, { host, nameserver }: ByHost): Promise<string[]> {
  return ask(context, nameserver, (dns) => dns.resolve4(host));
}

function findV6(context: Context, { host, nameserver }: ByHost): Promise<string[]> {
  return ask(context, nameserver, (dns) => dns.resolve6(host));
}

async function findAlias(context: Context, { host, nameserver }: ByHost): Promise<string> {
  return (await ask(context, nameserver, (dns) => dns.resolveCname(host))).map(absolute).join('\n');
}

async function findNames(context: Context, { host, nameserver }: ByHost): Promise<string[]> {
  const name = reversePointer(expectAddress(host));
  return (await ask(context, nameserver, (dns) => dns.resolvePtr(name))).map(absolute);
}

async function findNameServers(context: Context, { domain, resolve, nameserver }: ByDomain): Promise<string[]> {
  const names = await ask(context, nameserver, (dns) => dns.resolveNs(domain));
  if (!resolve) return names.map(absolute);
  return (await Promise.all(names.map((host) => findV4(context, { host, nameserver })))).flat();
}

async function findMailServers(context: Context, { domain, resolve, nameserver }: ByDomain): Promise<string[][]> {
  const records = await ask(context, nameserver, (dns) => dns.resolveMx(domain));
  return Promise.all(
    records.map(async ({ priority, exchange: host }) => {
      const [address] = resolve ? await findV4(context, { host, nameserver }) : [];
      return [String(priority), address ?? absolute(host)];
    }),
  );
}
