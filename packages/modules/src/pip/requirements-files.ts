import { chown, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { lookupUser } from '../host/accounts.js';
import { fetchSource } from '../host/fetch-source.js';

const SCHEME = 'salt://';
const INCLUDE = /^([ \t]*(?:-[rc]|--requirement|--constraint)[ \t=]*)([^\s/][^\s:]*)(?=\s|$)/gm;

/** Gives `work` paths that `user` can read. A salt:// file is copied, and so are the files that it includes. */
export async function withRequirementsFiles<T>(
  context: Context,
  { sources, saltenv, user }: { sources: readonly string[]; saltenv: string; user: string | undefined },
  work: (paths: readonly string[]) => Promise<T>,
): Promise<T> {
  if (!sources.some((source) => source.startsWith(SCHEME))) return work(sources);
  const folder = await mkdtemp(join(tmpdir(), 'salt-pip-'));
  const copies = new Map<string, string>();

  async function copy(source: string): Promise<void> {
    if (copies.has(source)) return;
    const path = join(folder, `${copies.size}-${posix.basename(source)}`);
    copies.set(source, path);
    const sibling = (name: string): string => SCHEME + posix.join(source.slice(SCHEME.length), '..', name);
    // latin1 carries any bytes through unchanged.
    const text = await readFile(await fetchSource(context, source, saltenv), 'latin1');
    for (const [, , name = ''] of text.matchAll(INCLUDE)) await copy(sibling(name));
    const linked = text.replace(INCLUDE, (_, option: string, name: string) => `${option}${copies.get(sibling(name))}`);
    await writeFile(path, linked, { encoding: 'latin1', mode: 0o600 });
  }

  try {
    for (const source of sources) if (source.startsWith(SCHEME)) await copy(source);
    const owner = user === undefined ? undefined : lookupUser(user);
    // The folder changes hands last, so that the user cannot swap a file for a link meanwhile.
    if (owner) for (const path of [...copies.values(), folder]) await chown(path, owner.uid, owner.gid);
    return await work(sources.map((source) => copies.get(source) ?? source));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
