import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import { joinUnder, parseSaltUrl, type SaltUrl } from '@salt-ts/fileserver/internal';
import { parseChecksum } from '../file/sources/checksum.js';
import { hasChecksum } from '../file/sources/origin.js';
import { cachePath as downloadPath, downloadToCache } from '../file/sources/remote.js';

export interface Fetch {
  readonly saltenv?: string | undefined;
  readonly gzip?: number | undefined;
  readonly source_hash?: string | undefined;
  readonly verify_ssl?: boolean | undefined;
  readonly use_etag?: boolean | undefined;
}

export function environmentOf({ opts }: Context, saltenv: string | undefined): string {
  return saltenv ?? str(opts.get('saltenv') ?? 'base');
}

export function saltUrl(context: Context, url: string, saltenv: string | undefined): SaltUrl {
  const parsed = parseSaltUrl(url, environmentOf(context, saltenv));
  if (!parsed) throw new SaltError('bad-url', `"${url}" is not a salt:// URL`);
  return parsed;
}

/** Where the copy of a `salt://` or web URL is kept. A local path is its own copy. */
export function cachePath(context: Context, url: string, saltenv: string | undefined): string | undefined {
  const cachedir = str(context.opts.get('cachedir') ?? '');
  const environment = environmentOf(context, saltenv);
  const served = parseSaltUrl(url, environment);
  if (served) return joinUnder(cachedir, `files/${served.saltenv}/${served.path}`);
  if (!/^\w+:\/\//.test(url) || url.startsWith('file://')) return url.replace(/^file:\/\//, '');
  return downloadPath(context, url, environment);
}

/** Where `cp.cache_local_file` keeps its copy. */
export function localCopyPath({ opts }: Context, path: string): string {
  return join(str(opts.get('cachedir') ?? ''), 'localfiles', join('/', path));
}

/** A file on this machine with the URL's content, or undefined when the file server or the disk has none. */
export async function fetchUrl(context: Context, url: string, how: Fetch): Promise<string | undefined> {
  const served = parseSaltUrl(url, environmentOf(context, how.saltenv));
  if (served) return context.files.localPath(served.path, served.saltenv, how);
  const path = cachePath(context, url, how.saltenv);
  if (path === undefined || url.endsWith(path)) return path !== undefined && existsSync(path) ? path : undefined;
  const checksum = parseChecksum(how.source_hash ?? '');
  if (checksum && existsSync(path) && (await hasChecksum(path, checksum))) return path;
  await downloadToCache(context, url, path, { verifyTls: how.verify_ssl ?? true, useEtag: how.use_etag ?? false });
  return path;
}
