import { SaltError } from '@salt-ts/core/internal';

export interface FstabEntry {
  readonly device: string;
  readonly name: string;
  readonly fstype: string;
  readonly opts: readonly string[];
  readonly dump: string;
  readonly pass_num: string;
}

export interface FstabEdit {
  readonly lines: readonly string[];
  readonly status: 'new' | 'change' | 'present';
  readonly old: FstabEntry | undefined;
}

const FIELDS = ['device', 'name', 'fstype', 'opts', 'dump', 'pass_num'] as const;
/** One source of these types is often mounted in several places, so their lines go by mount point. */
const SHARED_SOURCE =
  /^(none|tmpfs|ramfs|sysfs|proc|fusectl|debugfs|securityfs|devtmpfs|cgroup2?|overlay|nfs4?|glusterfs|btrfs)$/;

/** fstab(5) and /proc write white space and backslashes in octal. */
export function unescapeField(field: string): string {
  return field.replace(/\\([01][0-7]{2})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
}

function escapeField(field: string): string {
  if (field === '') throw new SaltError('invalid-argument', 'a field of fstab cannot be empty');
  return field.replace(/[ \t\n\r\\]|^#/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, '0')}`);
}

export function withoutEndSlash(path: string): string {
  return path.replace(/(?<=[^:/])\/+$/, '');
}

export function parseFstabLine(line: string): FstabEntry | undefined {
  const [device = '#', name, fstype, opts = 'defaults', dump = '0', pass_num = '0'] = line
    .replace(/\s#.*/, '')
    .trim()
    .split(/\s+/)
    .map(unescapeField);
  if (line.trimStart().startsWith('#') || name === undefined || fstype === undefined) return undefined;
  return { device, name, fstype, opts: opts.split(','), dump, pass_num };
}

export function formatFstabLine(entry: FstabEntry): string {
  const [device, name, fstype, opts, dump, pass] = FIELDS.map((field) => escapeField(String(entry[field])));
  return `${device}\t\t${name}\t${fstype}\t${opts}\t${dump} ${pass}`;
}

function agree(a: FstabEntry, b: FstabEntry, fields: readonly (keyof FstabEntry)[]): boolean {
  const canonical = (value: string | readonly string[]): string =>
    typeof value === 'string' ? withoutEndSlash(value) : value.toSorted().join();
  return fields.every((field) => canonical(a[field]) === canonical(b[field]));
}

function identifyingFields({ fstype, opts }: FstabEntry, matchOn: readonly string[]): (keyof FstabEntry)[] {
  if (matchOn.join() === 'auto') return [SHARED_SOURCE.test(fstype) || opts.includes('bind') ? 'name' : 'device'];
  return matchOn.map((name) => {
    const field = FIELDS.find((one) => one === name);
    if (!field)
      throw new SaltError('invalid-argument', `"match_on" takes auto, or some of ${FIELDS.join(', ')}; not "${name}"`);
    return field;
  });
}

/** Changes one line at most: the one that is already right if there is one, or else the first that matches. */
export function setFstabEntry(
  lines: readonly string[],
  entry: FstabEntry,
  matchOn: readonly string[],
  keepOld = false,
): FstabEdit {
  const entries = lines.map(parseFstabLine);
  const find = (fields: readonly (keyof FstabEntry)[]): FstabEntry | undefined =>
    entries.find((one) => one && agree(one, entry, fields));
  const fields = identifyingFields(entry, matchOn);
  const old = find(FIELDS) ?? find([...fields, 'name']) ?? find(fields);
  if (!old) return { lines: [...lines, formatFstabLine(entry)], status: 'new', old };
  if (keepOld || agree(old, entry, FIELDS)) return { lines, status: 'present', old };
  return { lines: lines.with(entries.indexOf(old), formatFstabLine(entry)), status: 'change', old };
}

export function removeFstabEntry(lines: readonly string[], name: string, device: string | undefined): string[] {
  return lines.filter((line) => {
    const entry = parseFstabLine(line);
    return !entry || !agree(entry, { ...entry, name, device: device ?? entry.device }, ['name', 'device']);
  });
}
