import { isIP } from 'node:net';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import { singleLine } from '../host/operands.js';

export type Lines = readonly string[];

export interface HostEntry {
  readonly ip: string;
  readonly aliases: readonly string[];
  readonly comment: string;
}

export function hostsPath({ opts }: Pick<Context, 'opts'>): string {
  return str(opts.get('hosts.file') ?? '/etc/hosts');
}

function parseLine(line: string): HostEntry | undefined {
  const [, words = '', comment = ''] = /^([^#]*)#?(.*)$/s.exec(line) ?? [];
  const [ip, ...aliases] = words.trim().split(/\s+/);
  return ip ? { ip, aliases, comment: comment.trim() } : undefined;
}

/** An address with no names has no line. */
function formatLine({ ip, aliases, comment }: HostEntry): string[] {
  const bad = aliases.find((alias) => !/^[^\s#]+$/.test(alias));
  if (bad !== undefined) throw new SaltError('bad-name', `"${bad}" cannot be a host name`);
  return aliases.length === 0
    ? []
    : [`${ip}\t\t${aliases.join(' ')}${comment && `\t\t# ${singleLine('a comment', comment)}`}`];
}

/** Each address, with the names from all of its lines. */
export function listHosts(lines: Lines): Map<string, HostEntry> {
  const hosts = new Map<string, HostEntry>();
  for (const { ip, aliases, comment } of lines.flatMap((line) => parseLine(line) ?? [])) {
    const old = hosts.get(ip);
    hosts.set(ip, { ip, aliases: [...(old?.aliases ?? []), ...aliases], comment: old?.comment || comment });
  }
  return hosts;
}

export function aliasesOf(lines: Lines, ip: string): readonly string[] {
  return listHosts(lines).get(ip)?.aliases ?? [];
}

/** Rewrites the first line of an address, or adds one. Every other line stays as it is. */
export function editAddress(lines: Lines, ip: string, edit: (entry: HostEntry) => Partial<HostEntry>): Lines {
  if (isIP(ip) === 0) throw new SaltError('bad-address', `"${ip}" is not an IP address`);
  const index = lines.findIndex((line) => parseLine(line)?.ip === ip);
  const entry = parseLine(lines[index] ?? '') ?? { ip, aliases: [], comment: '' };
  return lines.toSpliced(index === -1 ? lines.length : index, 1, ...formatLine({ ...entry, ...edit(entry) }));
}

export function addAlias(lines: Lines, ip: string, alias: string): Lines {
  return aliasesOf(lines, ip).includes(alias)
    ? lines
    : editAddress(lines, ip, ({ aliases }) => ({ aliases: [...aliases, alias] }));
}

export function removeAlias(lines: Lines, ip: string, alias: string): Lines {
  return lines.flatMap((line) => {
    const entry = parseLine(line);
    return entry?.ip === ip && entry.aliases.includes(alias)
      ? formatLine({ ...entry, aliases: entry.aliases.filter((one) => one !== alias) })
      : [line];
  });
}

export function setAliases(lines: Lines, ip: string, names: string, comment?: string): Lines {
  const first = lines.findIndex((line) => parseLine(line)?.ip === ip);
  const single = lines.filter((line, index) => index === first || parseLine(line)?.ip !== ip);
  return editAddress(single, ip, (entry) => ({
    aliases: names.split(/\s+/).filter(Boolean),
    comment: comment ?? entry.comment,
  }));
}
