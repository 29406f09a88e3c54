import type { Dirent } from 'node:fs';
import { readdir, readlink, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { isInside, joinUnder, tidyPath } from './paths.js';
import type { ServingRules } from './serving-rules.js';

export interface Listing {
  readonly files: Set<string>;
  readonly dirs: Set<string>;
  readonly emptyDirs: Set<string>;
  readonly links: Map<string, string>;
}

interface Walk {
  readonly prefix: string;
  readonly rules: ServingRules;
  readonly into: Listing;
}

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG']);

/** Undefined for a path that is not there. Any other fault is thrown: a short listing would make `clean` delete files. */
export function absentOrThrow(error: unknown, file: string): undefined {
  const code = errorCode(error);
  if (code !== undefined && ABSENT.has(code)) return undefined;
  throw new SaltError('unreadable-file', `cannot read ${file} (${code ?? String(error)})`);
}

/** Everything in any of the roots whose path starts with `start`, which may end in the middle of a name. */
export async function listUnder(roots: readonly string[], start: string, rules: ServingRules): Promise<Listing> {
  const prefix = tidyPath(start);
  const folder = prefix.slice(0, Math.max(0, prefix.lastIndexOf('/')));
  const into: Listing = { files: new Set(), dirs: new Set(), emptyDirs: new Set(), links: new Map() };
  for (const root of roots) {
    const joined = joinUnder(root, folder);
    const realStart = joined && (await resolved(joined));
    const realRoot = await resolved(root);
    if (!realStart || !realRoot || !(rules.followLinks || isInside(realRoot, realStart))) continue;
    await walk({ prefix, rules, into }, realStart, folder, []);
  }
  return into;
}

export function sortedLinks(links: Iterable<[string, string]>): Map<string, string> {
  return new Map([...links].sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0)));
}

function resolved(file: string): Promise<string | undefined> {
  return realpath(file).catch((error: unknown) => absentOrThrow(error, file));
}

/** `real` has no links in it, so a link that leads back to one of `parents` is seen and not entered. */
async function walk(job: Walk, real: string, relative: string, parents: readonly string[]): Promise<void> {
  const entries = await readdir(real, { withFileTypes: true }).catch((error: unknown) => absentOrThrow(error, real));
  if (entries?.length === 0 && job.into.dirs.has(relative)) job.into.emptyDirs.add(relative);
  const chain = [...parents, real];
  const pending: Promise<void>[] = [];
  for (const entry of entries ?? []) {
    const name = relative === '' ? entry.name : `${relative}/${entry.name}`;
    if (!name.startsWith(job.prefix)) continue;
    if (entry.isSymbolicLink()) pending.push(visitLink(job, path.join(real, entry.name), name, chain));
    else {
      record(job, entry, name);
      if (entry.isDirectory()) pending.push(walk(job, path.join(real, entry.name), name, chain));
    }
  }
  await Promise.all(pending);
}

function record({ rules, into }: Walk, entry: Pick<Dirent, 'isFile' | 'isDirectory'>, name: string): void {
  if (rules.isIgnored(name)) return;
  if (entry.isDirectory()) into.dirs.add(name);
  else if (entry.isFile()) into.files.add(name);
}

async function visitLink(job: Walk, link: string, name: string, parents: readonly string[]): Promise<void> {
  const { rules, into } = job;
  const real = await resolved(link);
  const kind = real === undefined ? undefined : await stat(real);
  if (!rules.hideLinks && !rules.isIgnored(name)) {
    if (kind) record(job, kind, name);
    else into.files.add(name);
    if (!into.links.has(name)) into.links.set(name, await readlink(link));
  }
  if (real && kind?.isDirectory() && rules.followLinks && !parents.includes(real)) await walk(job, real, name, parents);
}
