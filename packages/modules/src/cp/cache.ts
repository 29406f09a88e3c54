import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import { joinUnder, parseSaltUrl, type SaltUrl } from '@salt-ts/fileserver/internal';
import { fileChunks } from '../host/atomic-write.js';
import { download } from '../host/http-client.js';

export interface Fetch {
  readonly saltenv?: string | undefined;
  readonly gzip?: number | undefined;
  readonly source_hash?: string | undefined;
  readonly verify_ssl?: boolean | undefined;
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
  const { host, pathname, search } = new URL(url);
  const query = search && `-${encodeURIComponent(search.slice(1))}`;
  return joinUnder(cachedir, `extrn_files/${environment}/${host}${pathname.replace(/\/$/, '/index')}${query}`);
}

export function hashOf(path: string, type: string): string {
  const hash = createHash(type);
  for (const chunk of fileChunks(path)) hash.update(chunk);
  return hash.digest('hex');
}

const HASH_BY_LENGTH = new Map([
  [32, 'md5'],
  [40, 'sha1'],
  [56, 'sha224'],
  [64, 'sha256'],
  [96, 'sha384'],
  [128, 'sha512'],
]);

function hasHash(path: string, stated: string | undefined): boolean {
  const digest = stated?.split('=').at(-1)?.toLowerCase() ?? '';
  const type = HASH_BY_LENGTH.get(digest.length);
  return type !== undefined && existsSync(path) && hashOf(path, type) === digest;
}

/** A file on this machine with the URL's content, or undefined when the file server or the disk has none. */
export async function fetchUrl(context: Context, url: string, how: Fetch): Promise<string | undefined> {
  const served = parseSaltUrl(url, environmentOf(context, how.saltenv));
  if (served) return context.files.localPath(served.path, served.saltenv, how);
  const path = cachePath(context, url, how.saltenv);
  if (path === undefined || url.endsWith(path)) return path !== undefined && existsSync(path) ? path : undefined;
  if (hasHash(path, how.source_hash)) return path;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await download(url, path, { opts: context.opts, verifyTls: how.verify_ssl }, { mode: 0o600, durable: false });
  return path;
}
