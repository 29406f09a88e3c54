import { addressBits, broadcastOf, type IpAddress, networkOf, parseAddress } from '@salt-ts/core/internal';

/** A run of addresses, or of ports. */
export interface Span {
  readonly kind: IpAddress['version'] | 'port';
  readonly first: bigint;
  readonly last: bigint;
}

const widthOf = ({ first, last }: Span): bigint => last - first;
const lesser = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const greater = (a: bigint, b: bigint): bigint => (a > b ? a : b);

/** Reads `a`, `a-b` or `a/bits`. ipset takes the ends of a range in either order. */
export function spanOf(element: string, netmask?: string): Span | undefined {
  const [, from = '', to = from, bits = netmask] = /^([^-/]+)(?:-([^-/]+)|\/(\d+))?$/.exec(element) ?? [];
  if (/^\d+(?:-\d+)?$/.test(element))
    return { kind: 'port', first: lesser(BigInt(from), BigInt(to)), last: greater(BigInt(from), BigInt(to)) };
  const [start, end] = [parseAddress(from), parseAddress(to)];
  if (!start || start.version !== end?.version) return undefined;
  const { version } = start;
  const prefix = Number(bits ?? addressBits(start));
  if (prefix > addressBits(start)) return undefined;
  return {
    kind: version,
    first: networkOf({ version, prefix, value: lesser(start.value, end.value) }).value,
    last: broadcastOf({ version, prefix, value: greater(start.value, end.value) }).value,
  };
}

function covers(sorted: readonly Span[], first: bigint, last: bigint): boolean {
  return (
    sorted.reduce((lacking, one) => (one.first <= lacking ? greater(lacking, one.last + 1n) : lacking), first) > last
  );
}

/** Whether a set, as `ipset save` shows it, matches all of a span. The narrowest entry decides, and may be a `nomatch`. */
export function holdsAll(saved: string, { kind, first, last }: Span): boolean {
  const netmask = /^create .* netmask (\d+)/.exec(saved)?.[1];
  const [members, exceptions]: [Span[], Span[]] = [[], []];
  for (const [, element = '', options = ''] of saved.matchAll(/^add \S+ (\S+)(.*)/gm)) {
    const span = spanOf(element, netmask);
    if (span?.kind !== kind || span.last < first || span.first > last) continue;
    (/ nomatch\b/.test(options.replace(/".*"/, '')) ? exceptions : members).push(span);
  }
  members.sort((a, b) => Number(a.first - b.first));
  const isOverruled = (exception: Span): boolean =>
    covers(
      members.filter((member) => widthOf(member) < widthOf(exception)),
      greater(first, exception.first),
      lesser(last, exception.last),
    );
  return covers(members, first, last) && exceptions.every(isOverruled);
}
