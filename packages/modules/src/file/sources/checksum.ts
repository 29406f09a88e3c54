import { basename } from 'node:path';

export interface Checksum {
  readonly algorithm: string;
  readonly digest: string;
}

const ALGORITHMS = new Map([
  [32, 'md5'],
  [40, 'sha1'],
  [56, 'sha224'],
  [64, 'sha256'],
  [96, 'sha384'],
  [128, 'sha512'],
]);

/** Reads `sha256=…`, `sha256:…` or bare digits, whose length tells the algorithm. */
export function parseChecksum(text: string): Checksum | undefined {
  const [, named, digest = ''] = /^(?:(\w+)[=:])?([0-9a-f]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const algorithm = ALGORITHMS.get(digest.length);
  return algorithm && (named ?? algorithm) === algorithm ? { algorithm, digest } : undefined;
}

/**
 * Picks a checksum from a listing in GNU or BSD form: that of the first of `names` to be listed,
 * or else the listing's first, which is all that a file of one checksum needs.
 */
export function findChecksum(listing: string, names: readonly string[]): Checksum | undefined {
  const entries = listing.split('\n').flatMap((line) => {
    const digests = line.match(/(?<![0-9a-z])[0-9a-f]{32,128}(?![0-9a-z])/gi) ?? [];
    const digest = digests.find((one) => ALGORITHMS.has(one.length)) ?? '';
    const checksum = parseChecksum(digest);
    const rest = line.replace(digest, '').trim();
    const file = /^\w+ ?\((.*)\) ?=$/.exec(rest)?.[1] ?? rest.replace(/^\*|:$/, '');
    return checksum ? [{ checksum, file }] : [];
  });
  const listed = names.flatMap((name) => [
    ...entries.filter(({ file }) => file === name),
    ...entries.filter(({ file }) => basename(file) === name),
  ]);
  return (listed[0] ?? entries[0])?.checksum;
}
