import { parseAddress } from '@salt-ts/core/internal';
import type { SystemFiles } from '../host/system-files.js';

const DNS_TIMEOUT_MS = 1000;

export interface ResolverSettings {
  readonly nameservers: string[];
  readonly sortlist: string[];
  readonly domain: string;
  readonly search: string[];
  readonly options: string[];
}

export interface OwnName {
  readonly fqdn: string;
  readonly addresses: readonly string[];
}

/** The rows of a file in which `#` and `;` start comments. */
function settingRows(files: SystemFiles, path: string): string[][] {
  return files.rows(path).map((row) => {
    const comment = row.findIndex((word) => /^[#;]/.test(word));
    return comment === -1 ? row : row.slice(0, comment);
  });
}

/** What resolv.conf says. Under systemd-resolved that is the file with the real servers, not the stub's. */
export function readResolverSettings(files: SystemFiles): ResolverSettings | undefined {
  const path = ['/run/systemd/resolve/resolv.conf', '/etc/resolv.conf'].find((one) => files.exists(one));
  if (path === undefined) return undefined;
  const rows = settingRows(files, path);
  const lines = (keyword: string): string[][] =>
    rows.filter((row) => row.length > 1 && row[0]?.toLowerCase() === keyword).map((row) => row.slice(1));
  const firstWords = (keyword: string): string[] => [...new Set(lines(keyword).flatMap((words) => words.slice(0, 1)))];
  return {
    nameservers: firstWords('nameserver').filter((text) => parseAddress(text)),
    sortlist: lines('sortlist').flat(),
    domain: lines('domain').at(-1)?.[0] ?? '',
    search: lines('search').at(-1) ?? [],
    options: firstWords('options'),
  };
}

/** The dotted names that /etc/hosts gives these addresses. */
export function namesInHostsFile(files: SystemFiles, addresses: readonly string[]): string[] {
  const rows = settingRows(files, '/etc/hosts').filter(([address = '']) => addresses.includes(address));
  return [...new Set(rows.flatMap((row) => row.slice(1)).filter((name) => name.includes('.')))].sort();
}

/** The host's canonical name and its addresses: from /etc/hosts, or else from DNS, briefly. */
export async function resolveOwnName(files: SystemFiles, hostname: string): Promise<OwnName> {
  const hosts = settingRows(files, '/etc/hosts');
  const rowsOf = (name: string): string[][] =>
    hosts.filter((row) => row.slice(1).some((other) => other.toLowerCase() === name.toLowerCase()));
  const canonical = rowsOf(hostname)[0]?.[1];
  if (canonical)
    return { fqdn: canonical, addresses: [...new Set(rowsOf(canonical).flatMap((row) => row.slice(0, 1)))] };

  const { search = [], domain = '' } = readResolverSettings(files) ?? {};
  const domains = (search.length > 0 ? search : [domain]).filter((one) => one !== '' && one !== '.');
  const candidates = hostname.includes('.')
    ? [hostname]
    : domains.map((one) => `${hostname}.${one.replace(/\.$/, '')}`);
  const answers = candidates.length > 0 ? await askDns(candidates) : [];
  return answers.find(({ addresses }) => addresses.length > 0) ?? { fqdn: hostname, addresses: [] };
}

/** Unlike `getaddrinfo`, a resolver can be cancelled, so a dead name server delays a command by a second at most. */
async function askDns(names: readonly string[]): Promise<OwnName[]> {
  const { Resolver } = await import('node:dns/promises');
  const resolver = new Resolver({ timeout: DNS_TIMEOUT_MS / 2, tries: 1 });
  const timer = setTimeout(() => resolver.cancel(), DNS_TIMEOUT_MS);
  const answers = await Promise.all(
    names.map(async (fqdn) => {
      const found = await Promise.all(
        [resolver.resolve4(fqdn), resolver.resolve6(fqdn)].map((query) => query.catch(() => [])),
      );
      return { fqdn, addresses: found.flat() };
    }),
  );
  clearTimeout(timer);
  return answers;
}
