import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  archiveStateSpecs,
  implementStates,
  type Outcome,
  pending,
  phases,
  type Plan,
  settled,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { type Data, SaltError, str } from '@salt-ts/core/internal';
import { applyAccess, resolveAccess } from '../file/access.js';
import { digestOf } from '../file/content.js';
import { absolutePath, childOf, expandHome, isDirectory, isFile, statOf, trimSlashes } from '../file/paths.js';
import { chooseOrigin, discard, expectedChecksum, hasChecksum, type Origin, verified } from '../file/sources/origin.js';
import { makeDirectories } from '../file/tree.js';
import { writeFileAtomically } from '../host/atomic-write.js';
import { install, trimmed } from './install.js';
import { type Format, formatOf } from './members.js';
import { doomedPaths, type ExtractedArgs, type Survey, survey, wronglyOwned } from './survey.js';

interface Job {
  readonly target: string;
  readonly origin: Origin;
  readonly format: Format;
  /** Where the checksum of what was last unpacked is noted. */
  readonly note: string;
  readonly isForced: boolean;
  /** Missing when the answer needs a download, or is plain without a look. */
  readonly survey?: Survey;
}

type Facts = { readonly excuse: string } | (Job & { readonly needsOwner: boolean; readonly needsUpkeep: boolean });

function checkArguments(args: ExtractedArgs): void {
  if (args.clean && args.clean_parent)
    throw new SaltError('conflicting-arguments', 'give only one of clean, clean_parent');
  if (args.skip_files_list_verify && (args.skip_verify || args.source_hash === null)) {
    throw new SaltError('conflicting-arguments', 'skip_files_list_verify needs a source_hash that is verified');
  }
}

const keepsSource = ({ keep, keep_source }: ExtractedArgs): boolean => keep_source && keep !== false;

async function inspect(context: StateContext, args: ExtractedArgs): Promise<Facts> {
  checkArguments(args);
  const target = trimSlashes(join(absolutePath(args.name)));
  if (statOf(target) && !isDirectory(target))
    throw new SaltError('not-a-directory', `${target} exists and is not a directory`);
  if (args.if_missing !== null && statOf(expandHome(args.if_missing))) return { excuse: `${args.if_missing} exists` };
  const found = await chooseOrigin(context, args.source, context.saltenv, { ...args, reuseDownload: true });
  const origin = found.rootPath === undefined ? found : await withChecksum(context, found, args);
  const key = await digestOf(Buffer.from(target), 'sha256');
  const note = join(str(context.opts.get('cachedir') ?? null), 'archive_hash', key);
  const noted = origin.checksum && isFile(note) ? readFileSync(note, 'utf8') : undefined;
  const isSame = noted !== undefined && noted === origin.checksum?.digest;
  if (args.skip_files_list_verify && isSame && isDirectory(target) && !args.overwrite)
    return { excuse: `${target} has this archive, by its checksum` };
  const isForced = args.overwrite || (args.source_hash_update && noted !== undefined && !isSame);
  const job = { target, origin, note, isForced, format: formatOf(args.archive_format, origin.url) };
  const needsUpkeep = (origin.checksum !== undefined && !isSame) || (origin.cached !== undefined && !keepsSource(args));
  if (!isDirectory(target) || !(await isAtHand(origin))) return { ...job, needsOwner: false, needsUpkeep };
  const surveyed = await survey(await origin.fetch(), job.format, target, args);
  return { ...job, survey: surveyed, needsOwner: wronglyOwned(target, surveyed.members, args).length > 0, needsUpkeep };
}

/** Unlike file.managed, this state holds a salt:// source to `source_hash` too. */
async function withChecksum(context: StateContext, origin: Origin, args: ExtractedArgs): Promise<Origin> {
  const checksum = await expectedChecksum(context, origin.url, origin.saltenv, args);
  return { ...origin, checksum, fetch: async () => verified(await origin.fetch(), origin.url, checksum) };
}

async function isAtHand({ cached, checksum }: Origin): Promise<boolean> {
  return cached === undefined || (isFile(cached) && (!checksum || (await hasChecksum(cached, checksum))));
}

function plan(_args: ExtractedArgs, facts: Facts): Plan<Job> {
  if ('excuse' in facts) return settled(facts.excuse);
  const { target } = facts;
  if (!facts.survey?.isComplete || facts.isForced)
    return pending(facts, `the archive would be unpacked into ${target}, unless it is all there`);
  if (facts.needsOwner) return pending(facts, `${target} would get a new owner`, { 'updated ownership': true });
  const outcome = { result: true, comment: `${target} has all of the archive` };
  return facts.needsUpkeep ? { steps: facts, dryRun: outcome } : { outcome };
}

async function apply(_context: StateContext, args: ExtractedArgs, job: Job): Promise<Outcome> {
  const { target, origin, format } = job;
  const owner = { user: args.user, group: args.group };
  resolveAccess(owner);
  const file = await origin.fetch();
  const found = job.survey ?? (await survey(file, format, target, args));
  const unpacks = job.isForced || !found.isComplete;
  const changes = unpacks ? await unpackInto(job, file, found, args) : {};
  const strays = wronglyOwned(target, found.members, args);
  for (const path of strays) applyAccess(path, owner, false);
  if (strays.length > 0) changes['updated ownership'] = true;
  if (origin.checksum) {
    makeDirectories(dirname(job.note), { mode: 0o700 });
    await writeFileAtomically(job.note, origin.checksum.digest, { mode: 0o600 });
  }
  if (!keepsSource(args)) discard(origin);
  return {
    result: true,
    comment: unpacks ? `the archive was unpacked into ${target}` : `${target} has all of the archive`,
    changes,
  };
}

async function unpackInto(
  { target, format }: Job,
  file: string,
  found: Survey,
  args: ExtractedArgs,
): Promise<Record<string, Data>> {
  const changes: Record<string, Data> = {};
  const shown = childOf(target, '');
  const doomed = doomedPaths(target, found, args);
  if (args.clean_parent && isDirectory(target))
    changes.removed = `Directory ${shown} was removed prior to the extraction`;
  else if (doomed.length > 0)
    changes.removed = doomed.map((path) => (args.clean && isDirectory(path) ? `${path}/` : path));
  if (args.clean_parent || !isDirectory(target)) changes.directories_created = [shown];
  makeDirectories(target, { user: args.user });
  const keepModes = format === 'tar' || args.extract_perms;
  const names = await install({ file, format, target, ...found, password: args.password, keepModes, doomed });
  return { ...changes, extracted_files: trimmed(names, args.trim_output, format) };
}

export default implementStates(archiveStateSpecs, { extracted: phases({ inspect, plan, apply }) });
