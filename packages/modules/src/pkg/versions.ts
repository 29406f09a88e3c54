/** Negative when `left` is older, positive when it is newer. */
export type CompareVersions = (left: string, right: string) => number;

export function withoutEpoch(version: string): string {
  return version.replace(/^\d+:/, '');
}

function order<T>(left: T, right: T): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

function compareDigits(left = '', right = ''): number {
  return order(BigInt(left), BigInt(right));
}

function firstDifference<T>(left: readonly T[], right: readonly T[], compare: (a?: T, b?: T) => number): number {
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const difference = compare(left[at], right[at]);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** `[epoch:]version[-release]`, the shape that dpkg, rpm and pacman share. */
function splitVersion(text: string): { epoch: string; version: string; release: string | undefined } {
  const [, epoch = '', version = '', release] = /^(?:(\d+):)?(.*?)(?:-([^-]*))?$/s.exec(text) ?? [];
  return { epoch, version, release };
}

/** A tilde sorts before the end of the text, and letters before every other character. */
function debianWeight(char?: string): number {
  if (char === undefined) return 0;
  return char === '~' ? -1 : char.charCodeAt(0) + (/[a-z]/i.test(char) ? 0 : 0x10000);
}

function compareDebianPart(left = '', right = ''): number {
  const runs = (text: string): RegExpExecArray[] => [...text.matchAll(/(\D*)(\d*)/g)];
  const compareText = (a = '', b = ''): number =>
    firstDifference(a.split(''), b.split(''), (x, y) => order(debianWeight(x), debianWeight(y)));
  return firstDifference(
    runs(left),
    runs(right),
    (a, b) => compareText(a?.[1], b?.[1]) || compareDigits(a?.[2], b?.[2]),
  );
}

/** The order of deb-version(7). */
export const compareDebian: CompareVersions = (left, right) => {
  const [a, b] = [splitVersion(left), splitVersion(right)];
  return (
    compareDigits(a.epoch, b.epoch) ||
    compareDebianPart(a.version, b.version) ||
    compareDebianPart(a.release, b.release)
  );
};

/** Compares segments by the rank of their kind, then as numbers or as text. */
function bySegments(pattern: RegExp, rank: (segment?: string) => number): CompareVersions {
  const compare = (a?: string, b?: string): number =>
    order(rank(a), rank(b)) || (/^\d/.test(a ?? '') ? compareDigits(a, b) : order(a, b));
  const comparePart: CompareVersions = (a, b) =>
    firstDifference(a.match(pattern) ?? [], b.match(pattern) ?? [], compare);
  return (left, right) => {
    const [a, b] = [splitVersion(left), splitVersion(right)];
    // A version that names no release stands for any.
    const releases = a.release === undefined || b.release === undefined ? 0 : comparePart(a.release, b.release);
    return compareDigits(a.epoch, b.epoch) || comparePart(a.version, b.version) || releases;
  };
}

/** The order of rpm-version(7): `1.0~rc < 1.0 < 1.0^git < 1.0a < 1.0.1`. */
export const compareRpm = bySegments(/\d+|[a-z]+|[~^]/gi, (segment) => {
  if (segment === undefined) return 1;
  return segment === '~' ? 0 : segment === '^' ? 2 : /\d/.test(segment) ? 4 : 3;
});

/** The order of vercmp(8): `1.0a < 1.0 < 1.0.a < 1.0.1`. */
export const comparePacman = bySegments(/\d+|[^a-z\d]?[a-z]+/gi, (segment) => {
  if (segment === undefined) return 1;
  return /^[a-z]/i.test(segment) ? 0 : /\d/.test(segment) ? 3 : 2;
});

/** The empty suffix is the release itself. */
const APK_SUFFIXES = ['alpha', 'beta', 'pre', 'rc', '', 'cvs', 'svn', 'git', 'hg', 'p'];

/** The order of apk-package(5): `number{.number}[letter]{_suffix[number]}[-rN]`. */
export const compareApk: CompareVersions = (left, right) => {
  const split = (text: string): { numbers: string[]; letter: string; suffixes: RegExpExecArray[]; build?: string } => ({
    numbers: /^[\d.]*/.exec(text)?.[0].split('.') ?? [],
    letter: /^[\d.]+([a-z])/.exec(text)?.[1] ?? '',
    suffixes: [...text.matchAll(/_([a-z]+)(\d*)/g)],
    build: /-r(\d+)$/.exec(text)?.[1],
  });
  const rank = (suffix?: RegExpExecArray): number => APK_SUFFIXES.indexOf(suffix?.[1] ?? '');
  const [a, b] = [split(left), split(right)];
  return (
    firstDifference(a.numbers, b.numbers, (x = '-1', y = '-1') => compareDigits(x, y)) ||
    order(a.letter, b.letter) ||
    firstDifference(a.suffixes, b.suffixes, (x, y) => order(rank(x), rank(y)) || compareDigits(x?.[2], y?.[2])) ||
    compareDigits(a.build, b.build)
  );
};
