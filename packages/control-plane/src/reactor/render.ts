import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { type Context, renderOptions } from '@salt-ts/catalog/internal';
import {
  decodeSource,
  dict,
  formatError,
  hasWildcard,
  matchGlob,
  SaltError,
  type Source,
} from '@salt-ts/core/internal';
import { isSafePath, parseSaltUrl } from '@salt-ts/fileserver/internal';
import { renderPipeline } from '@salt-ts/renderer/internal';
import type { Reaction, TaskBody, TaskReply } from '../worker-tasks.js';
import { readReactions } from './reactions.js';

interface ReactorFile {
  readonly source: Source;
  readonly saltenv: string;
  /** Under the file root. A file on the master's own disk has none. */
  readonly path?: string;
}

/** Renders the files that one entry of `reactor` names. This is in a worker. A faulty file gives no reaction at all. */
export async function renderReactor(
  base: Context,
  { file, tag, data }: TaskBody<'reactor'>,
): Promise<TaskReply<'reactor'>> {
  const context = { ...base, claims: [tag, data] };
  const reactions: Reaction[] = [];
  const errors: string[] = [];
  try {
    for (const { source, saltenv, path } of await findFiles(context, file)) {
      try {
        const options = await renderOptions(context, { saltenv, path, variables: dict({ tag, data }) });
        const readBeside = async (name: string): Promise<Source | undefined> =>
          (path === undefined && isSafePath(name) ? readLocal(join(dirname(source.file), name)) : undefined) ??
          context.files.readSource(name, saltenv);
        const host = { ...options.host, readTemplate: readBeside };
        reactions.push(...readReactions(await renderPipeline(source, { ...options, host })));
      } catch (error) {
        errors.push(formatError(error));
      }
    }
  } catch (error) {
    errors.push(formatError(error));
  }
  return { reactions, errors };
}

async function findFiles({ files }: Context, name: string): Promise<ReactorFile[]> {
  const url = parseSaltUrl(name, 'base');
  const sources = url ? [await files.readSource(url.path, url.saltenv)] : expand(name).map(readLocal);
  const found = sources.flatMap((source) => (source ? { saltenv: 'base', ...url, source } : []));
  if (found.length > 0) return found;
  throw new SaltError('missing-sls', `there is no reactor file ${name}`, {
    help: url || isAbsolute(name) ? undefined : 'give a salt:// URL or an absolute path',
  });
}

function expand(pattern: string): string[] {
  if (!hasWildcard(pattern)) return [pattern];
  const glob = basename(pattern);
  return expand(dirname(pattern))
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => matchGlob(glob, name) && name.startsWith('.') === glob.startsWith('.'))
        .sort()
        .map((name) => join(folder, name)),
    );
}

function readLocal(path: string): Source | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? decodeSource(path, readFileSync(path)) : undefined;
}
