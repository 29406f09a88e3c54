import { dirname, join, relative } from 'node:path';
import { fileStateSpecs, type Outcome, phases, type Plan, settled, type StateContext } from '@salt-ts/catalog/internal';
import { type Dict, dict, formatError, isDict, matchesPathPattern, SaltError, toValue } from '@salt-ts/core/internal';
import { isSafePath, parseSaltUrl } from '@salt-ts/fileserver/internal';
import { accessChanges, applyAccess, isEmpty, resolveAccess } from '../access.js';
import { absolutePath, isDirectory, isWithin, statOf } from '../paths.js';
import { saltOrigin } from '../sources/origin.js';
import { makeDirectories, removePath } from '../tree.js';
import type { FileArgs } from './args.js';
import { canonical, findStrays, outermost, rememberTree } from './clean.js';
import { symlink } from './links.js';
import { wantedFromSource } from './managed.js';
import { applyPlacement, inspectPlacement, inspectTarget, planPlacement } from './placement.js';

type Args = FileArgs<'recurse'>;

/** What is to be done about one path of the tree. */
interface Part {
  readonly path: string;
  readonly dryRun: Outcome;
  readonly apply: () => Outcome | Promise<Outcome>;
}

interface Facts {
  readonly root: string;
  readonly parts: readonly Part[];
  readonly strays: readonly string[];
}

/** What the source holds, by paths relative to it. */
interface Listing {
  readonly prefix: string;
  readonly saltenv: string;
  readonly files: readonly string[];
  readonly emptyDirs: readonly string[];
  readonly links: ReadonlyMap<string, string>;
}

async function listSource({ files: server, saltenv: ownEnv }: StateContext, args: Args): Promise<Listing> {
  for (const url of args.source) {
    const place = parseSaltUrl(url, ownEnv);
    if (!place) throw new SaltError('bad-source', `the source ${url} is not a salt:// URL`);
    const { saltenv } = place;
    const folder = place.path.replace(/\/+$/, '');
    const prefix = folder === '' ? '' : `${folder}/`;
    // The server's prefix is plain text, so `site` lists `site-old/` too.
    const all = (await server.listFiles(saltenv, prefix)).filter((path) => path.startsWith(prefix));
    if (all.length === 0 && !(await server.listDirs(saltenv, folder)).includes(folder)) continue;
    const within = (paths: Iterable<string>): string[] =>
      Array.from(paths, (path) => (path.startsWith(prefix) ? path.slice(prefix.length) : '')).filter((path) =>
        isWanted(path, args),
      );
    const targets = args.keep_symlinks ? await server.listSymlinks(saltenv, prefix) : new Map<string, string>();
    const links = new Map(within(targets.keys()).map((path) => [path, targets.get(prefix + path) ?? '']));
    const isUnlinked = (path: string): boolean => ![...links.keys()].some((link) => isWithin(link, path));
    const emptyDirs = args.include_empty ? within(await server.listEmptyDirs(saltenv, prefix)).filter(isUnlinked) : [];
    return { prefix, saltenv, files: within(all).filter(isUnlinked), emptyDirs, links };
  }
  throw new SaltError('source-not-found', `the file server has no directory ${args.source.join(' or ')}`);
}

function isWanted(path: string, { maxdepth = Infinity, include_pat, exclude_pat }: Args): boolean {
  if (path === '' || !isSafePath(path) || path.split('/').length > maxdepth + 1) return false;
  return (!include_pat?.length || matchesPathPattern(include_pat, path)) && !matchesPathPattern(exclude_pat, path);
}

/** A fault in one path fails the state, but not the other paths. */
async function partFor<Steps>(
  path: string,
  plan: () => Promise<Plan<Steps>>,
  apply: (steps: Steps) => Outcome | Promise<Outcome>,
): Promise<Part[]> {
  const failed = (outcome: Outcome): Part[] => [{ path, dryRun: outcome, apply: () => outcome }];
  try {
    const planned = await plan();
    if ('steps' in planned) return [{ path, dryRun: planned.dryRun, apply: () => apply(planned.steps) }];
    return planned.outcome.result === false ? failed(planned.outcome) : [];
  } catch (error) {
    return failed({ result: false, comment: formatError(error) });
  }
}

function directoryParts(args: Args, root: string, path: string): Part[] {
  const access = { user: args.user, group: args.group, mode: args.dir_mode };
  const stats = statOf(path);
  const drift = stats?.isDirectory() ? accessChanges(stats, access) : { directory: 'new' };
  if (isEmpty(drift)) return [];
  const own: Dict = new Map([[path, dict(drift)]]);
  const apply = (): Outcome => {
    if (args.clean && path !== root && !isDirectory(path)) removePath(path);
    makeDirectories(path, access);
    const summary = stats?.isDirectory() ? applyAccess(path, access) : {};
    // Salt does not report making the root.
    return { result: true, comment: '', changes: path === root && !stats ? {} : new Map([...own, ...dict(summary)]) };
  };
  return [{ path, dryRun: { result: null, comment: '', changes: own }, apply }];
}

function fileParts(
  context: StateContext,
  args: Args,
  { prefix, saltenv }: Listing,
  root: string,
  file: string,
): Promise<Part[]> {
  const path = join(root, file);
  const inTheWay = args.clean && isDirectory(path);
  return partFor(
    path,
    async () => {
      const target = inTheWay ? { path, stats: undefined } : inspectTarget(path);
      const url = `salt://${prefix}${file}?saltenv=${saltenv}`;
      const origin = await saltOrigin(context, url, { path: prefix + file, saltenv }, saltenv);
      if (!origin) throw new SaltError('source-not-found', `the source ${url} cannot be read`);
      const isKept = target.stats !== undefined && !args.replace;
      const source = { ...args, mode: args.file_mode, template: isKept ? null : args.template };
      const wanted = await wantedFromSource(context, source, path, origin, fileStateSpecs.recurse);
      return planPlacement(args, await inspectPlacement(target, isKept ? { access: wanted.access } : wanted, args));
    },
    (placement) => {
      if (inTheWay) removePath(path);
      return applyPlacement(context, args, placement);
    },
  );
}

function linkParts(
  context: StateContext,
  { user, group, sym_mode, force_symlinks }: Args,
  name: string,
  target: string,
): Promise<Part[]> {
  const link: FileArgs<'symlink'> = {
    name,
    target,
    user,
    group,
    mode: sym_mode,
    force: force_symlinks,
    makedirs: true,
    backupname: null,
    atomic: false,
    disallow_copy_and_unlink: false,
    inherit_user_and_group: false,
    follow_symlinks: true,
  };
  return partFor(
    name,
    async () => symlink.plan(link, await symlink.inspect(context, link)),
    (steps) => symlink.apply(context, link, steps),
  );
}

async function inspect(context: StateContext, args: Args): Promise<Facts> {
  const root = canonical(absolutePath(args.name));
  if (statOf(root, false) && !isDirectory(root))
    throw new SaltError('not-a-directory', `${root} exists and is not a directory`);
  const listing = await listSource(context, args);
  const under = (path: string): string => join(root, path);
  const folders = [
    ...new Set([root, ...listing.files.map((file) => dirname(under(file))), ...listing.emptyDirs.map(under)]),
  ].sort();
  const parts = folders.flatMap((folder) => directoryParts(args, root, folder));
  for (const [link, target] of listing.links) parts.push(...(await linkParts(context, args, under(link), target)));
  for (const file of listing.files) parts.push(...(await fileParts(context, args, listing, root, file)));
  const own = [...folders, ...[...listing.files, ...listing.links.keys()].map(under)];
  rememberTree(context, root, own);
  const files = new Set(listing.files);
  const strays = args.clean ? outermost(findStrays(context, root, own, args.exclude_pat)) : [];
  return { root, parts, strays: strays.filter((stray) => !files.has(relative(root, dirname(stray)))) };
}

function combine(
  outcomes: readonly (readonly [string, Outcome])[],
  result: true | null,
  comment: string,
): Outcome & { changes: Dict } {
  const faults = outcomes
    .filter(([, outcome]) => outcome.result === false)
    .map(([path, outcome]) => `${path}: ${outcome.comment}`);
  const changes = new Map(
    outcomes
      .map(([path, outcome]) => [path, toValue(outcome.changes)] as const)
      .filter(([, own]) => isDict(own) && own.size > 0),
  );
  return faults.length > 0 ? { result: false, comment: faults.join('\n'), changes } : { result, comment, changes };
}

export const recurse = phases({
  inspect,
  plan(_args, facts) {
    const { root, parts, strays } = facts;
    if (parts.length + strays.length === 0) return settled(`${root} is already as declared`);
    const comment = [`${root} would be updated`, ...strays.map((stray) => `${stray} would be removed`)].join('\n');
    return {
      steps: facts,
      dryRun: combine(
        parts.map(({ path, dryRun }) => [path, dryRun]),
        null,
        comment,
      ),
    };
  },
  async apply(_context, { user, group }, { root, parts, strays }: Facts) {
    resolveAccess({ user, group });
    const outcomes: [string, Outcome][] = [];
    for (const { path, apply } of parts) {
      outcomes.push([
        path,
        await Promise.resolve()
          .then(apply)
          .catch((error: unknown) => ({ result: false, comment: formatError(error) })),
      ]);
    }
    const outcome = combine(outcomes, true, `${root} was updated`);
    for (const stray of strays) removePath(stray);
    if (strays.length > 0) outcome.changes.set('removed', [...strays]);
    return outcome;
  },
});
