import { relative, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { archiveFunctionSpecs as specs, type Args, type Context, implementFunctions } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { ownerOrDefault, resolveAccess } from '../file/access.js';
import { commaSeparated, shellWords } from '../file/commands.js';
import { globPaths } from '../file/globs.js';
import { isDirectory, mustStat, walk } from '../file/paths.js';
import { chooseOrigin, discard } from '../file/sources/origin.js';
import { bareLines } from '../file/text.js';
import { makeDirectories } from '../file/tree.js';
import { writeFileAtomically } from '../host/atomic-write.js';
import { mustRun } from '../host/run.js';
import { install, trimmed } from './install.js';
import { type Format, formatOf, listedName, listMembers, type Member, stripComponents, topLevel } from './members.js';
import { parseOptions } from './programs.js';

/** The sources with their globs expanded, still relative if they were. None can pass for an option. */
function expandSources(sources: readonly string[], cwd: string | null): string[] {
  const base = resolve(cwd ?? '.');
  return commaSeparated(sources).flatMap((source) => {
    const found = globPaths(resolve(base, source)).map((path) =>
      source.startsWith('/') ? path : relative(base, path) || '.',
    );
    if (found.length === 0) throw new SaltError('not-found', `nothing matches ${source}`);
    return found.map((path) => (path.startsWith('-') ? `./${path}` : path));
  });
}

async function printed(argv: readonly string[], runas: string | null, cwd: string | null = null): Promise<string[]> {
  return bareLines(await mustRun(argv, { user: runas ?? undefined, cwd: cwd ?? undefined }));
}

async function membersAt(
  context: Context,
  args: Args<typeof specs.is_encrypted.params>,
  format: Format,
): Promise<Member[]> {
  const origin = await chooseOrigin(context, args.name, args.saltenv, {
    ...args,
    skip_verify: args.source_hash === null,
  });
  const members = await listMembers(await origin.fetch(), format);
  if (args.clean) discard(origin);
  return members;
}

async function unzip(
  args: Args<typeof specs.cmd_unzip.params>,
  withProgram: boolean,
  keepModes: boolean,
): Promise<string[]> {
  const { zip_file: file, password, runas } = args;
  const target = resolve(args.dest);
  const owner = runas === null ? {} : ownerOrDefault({ user: runas });
  const members = await listMembers(file, 'zip');
  const program = withProgram || args.options !== null ? parseOptions('zip', args.options) : undefined;
  makeDirectories(target, owner);
  const names = await install({
    file,
    format: 'zip',
    target,
    members,
    program,
    password,
    keepModes,
    excludes: commaSeparated(args.excludes),
    owner,
  });
  return trimmed(names, args.trim_output, 'zip');
}

async function zip({ zip_file, sources, cwd, runas }: Args<typeof specs.zip.params>): Promise<string[]> {
  const { ZipFile } = await import('yazl');
  const archive = new ZipFile();
  const roots = expandSources(sources, cwd).map((source) => resolve(cwd ?? '.', source));
  const paths = roots.flatMap((root) => [
    root,
    ...(isDirectory(root) ? Array.from(walk(root), ({ path }) => path) : []),
  ]);
  const names = paths
    .filter((path) => path !== resolve(zip_file) && path !== resolve(cwd ?? '/'))
    .map((path) => {
      const [name, stats] = [relative(cwd ?? '/', path), mustStat(path)];
      if (stats.isDirectory()) archive.addEmptyDirectory(name, { mode: stats.mode, mtime: stats.mtime });
      else archive.addFile(path, name);
      return stats.isDirectory() ? `${name}/` : name;
    });
  const output = archive.outputStream as Readable;
  archive.on('error', (error: Error) => output.destroy(error));
  archive.end();
  await writeFileAtomically(zip_file, output, runas === null ? {} : resolveAccess(ownerOrDefault({ user: runas })));
  return names;
}

export default implementFunctions(specs, {
  async list(context, args) {
    const members = stripComponents(
      await membersAt(context, args, formatOf(args.archive_format, args.name)),
      args.strip_components,
    );
    if (!args.verbose) return members.map(listedName).sort();
    const named = (some: readonly Member[], ...kinds: Member['kind'][]): string[] =>
      some
        .filter(({ kind }) => kinds.includes(kind))
        .map(listedName)
        .sort();
    const tops = topLevel(members);
    return {
      dirs: named(members, 'directory'),
      files: named(members, 'file', 'hardlink', 'special'),
      links: named(members, 'symlink'),
      top_level_dirs: named(tops, 'directory'),
      top_level_files: named(tops, 'file', 'hardlink', 'special'),
      top_level_links: named(tops, 'symlink'),
    };
  },
  is_encrypted: async (context, args) => (await membersAt(context, args, 'zip')).some(({ encrypted }) => encrypted),
  tar(_context, { options, tarfile, sources, dest, cwd, runas }) {
    // When reading an archive, the sources name members and not paths.
    const writes = /^(-?[a-zA-Z]*[cru]|--(create|append|update))/.test(options);
    const operands = writes ? expandSources(sources, cwd) : commaSeparated(sources);
    return printed(
      ['tar', ...shellWords(options), tarfile, ...(dest === null ? [] : ['-C', dest]), '--', ...operands],
      runas,
      cwd,
    );
  },
  gzip: (_context, { sourcefile, options, runas }) =>
    printed(['gzip', ...shellWords(options), '--', sourcefile], runas),
  gunzip: (_context, { gzipfile, options, runas }) =>
    printed(['gunzip', ...shellWords(options), '--', gzipfile], runas),
  zip: (_context, args) => zip(args),
  cmd_zip: (_context, { zip_file, sources, cwd, runas }) =>
    printed(['zip', '-r', resolve(cwd ?? '.', zip_file), ...expandSources(sources, cwd)], runas, cwd),
  unzip: (_context, args) => unzip(args, false, args.extract_perms),
  cmd_unzip: (_context, args) => unzip(args, true, true),
});
