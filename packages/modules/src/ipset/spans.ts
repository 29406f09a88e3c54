/** A run of IPv4 addresses, or of ports. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

const numberOf = (address: string): number => address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
const widthOf = ({ first, last }: Span): number => last - first;

/** Reads `a`, `a-b` or `a/bits`. ipset takes the ends of a range in either order. */
export function spanOf(element: string, netmask = '32'): Span | undefined {
  const [, from, to, bits = netmask] =
    /^(\d+(?:\.\d+){3})(?:-(\d+(?:\.\d+){3})|\/(\d+))?$/.exec(element) ?? /^(\d+)(?:-(\d+))?$/.exec(element) ?? [];
  if (from === undefined || Number(bits) > 32) return undefined;
  if ([from, to ?? ''].some((end) => end.includes('.') && end.split('.').some((part) => Number(part) > 255)))
    return undefined;
  const [start, end] = [numberOf(from), numberOf(to ?? from)];
  const size = 2 ** (32 - Number(bits));
  const [low, high] = [Math.min(start, end), Math.max(start, end)];
  return { first: low - (low % size), last: high - (high % size) + size - 1 };
}

function covers(sorted: readonly Span[], first: number, last: number): boolean {
  return (
    sorted.reduce((lacking, one) => (one.first <= lacking ? Math.max(lacking, one.last + 1) : lacking), first) > last
  );
}

/** Whether a set, as `ipset save` shows it, matches all of a span. The narrowest entry decides, and may be a `nomatch`. */
export function holdsAll(saved: string, { first, last }: Span): boolean {
  const netmask = /^create .* netmask (\d+)/.exec(saved)?.[1];
  const [members, exceptions]: [Span[], Span[]] = [[], []];
  for (const [, element = '', options = ''] of saved.matchAll(/^add \S+ (\S+)(.*)/gm)) {
    const span = spanOf(element, netmask);
    if (!span || span.last < first || span.first > last) continue;
    (/ nomatch\b/.test(options.replace(/".*"/, '')) ? exceptions : members).push(span);
  }
  members.sort((a, b) => a.first - b.first);
  const isOverruled = (exception: Span): boolean =>
    covers(
      members.filter((member) => widthOf(member) < widthOf(exception)),
      Math.max(first, exception.first),
      Math.min(last, exception.last),
    );
  return covers(members, first, last) && exceptions.every(isOverruled);
}
