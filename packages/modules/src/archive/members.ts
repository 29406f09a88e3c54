import { SaltError } from '@salt-ts/core/internal';

export type Format = 'tar' | 'zip';

export interface Member {
  /** As the archive spells it. */
  readonly name: string;
  readonly kind: 'directory' | 'file' | 'symlink' | 'hardlink' | 'special';
  readonly mode?: number | undefined;
  readonly encrypted?: boolean;
  readonly target?: string | undefined;
  readonly owner?: { readonly uid: number; readonly gid: number; readonly user: string; readonly group: string };
  readonly mtime?: Date | undefined;
}

/** A member, and the way to its content, which is open only until the next member is asked for. */
export interface OpenMember extends Member {
  content(): AsyncIterable<Uint8Array>;
}

export function formatOf(given: string | null, url: string): Format {
  const name = url.replace(/[?#].*/, '').toLowerCase();
  const guessed = /\.(tar(\.\w+)?|t[gbxl]z2?|tzst)$/.test(name) ? 'tar' : /\.(zip|[jwe]ar|whl|rar)$/.exec(name)?.[1];
  const format =
    given?.toLowerCase() ?? (guessed === undefined || guessed === 'tar' || guessed === 'rar' ? guessed : 'zip');
  if (format === 'tar' || format === 'zip') return format;
  if (format !== undefined)
    throw new SaltError('unknown-format', `${format} archives are not supported, only tar and zip`);
  throw new SaltError('unknown-format', 'the name of the archive does not tell its format', {
    help: 'set archive_format to tar or zip',
  });
}

export async function* readArchive(file: string, format: Format): AsyncGenerator<OpenMember> {
  yield* format === 'tar'
    ? (await import('./tar-reader.js')).readTar(file)
    : (await import('./zip-reader.js')).readZip(file);
}

export async function listMembers(file: string, format: Format): Promise<Member[]> {
  const members: Member[] = [];
  for await (const { name, kind, encrypted = false } of readArchive(file, format))
    members.push({ name, kind, encrypted });
  return members;
}

/** The components of a member's path under the target. Throws for a name that would lead out of it. */
export function safeParts(name: string): string[] {
  const parts = name.split('/').filter((part) => part !== '' && part !== '.');
  if (name.startsWith('/') || parts.includes('..'))
    throw new SaltError('unsafe-archive', `the member "${name}" leads outside the target`);
  return parts;
}

export function stripComponents(members: readonly Member[], count: number): Member[] {
  if (count === 0) return [...members];
  const stripped = members.map((member) => ({ ...member, name: member.name.split('/').slice(count).join('/') }));
  return stripped.filter(({ name }) => name !== '');
}

/** The name as Salt lists it: a directory's ends in a slash. */
export function listedName({ name, kind }: Member): string {
  return kind === 'directory' && !name.endsWith('/') ? `${name}/` : name;
}

/** The first components of all names, whether or not the archive has members for them. */
export function topLevel(members: readonly Member[]): Member[] {
  const tops = new Map<string, Member>();
  for (const member of members) {
    const [first = '', ...rest] = listedName(member).split('/');
    tops.set(first, rest.length > 0 ? { name: `${first}/`, kind: 'directory' } : member);
  }
  return [...tops.values()];
}
