import { readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { isDict, messageOf, once, SaltError, str, truthy, typeName, type Value } from '@salt-ts/core/internal';
import { parseSaltUrl, type SaltUrl } from '@salt-ts/fileserver/internal';
import { redactUrl } from '../../host/http-client.js';
import { permissionsOf } from '../access.js';
import { digestOf } from '../content.js';
import { expandHome, isFile, mustStat } from '../paths.js';
import { type Checksum, findChecksum, parseChecksum } from './checksum.js';
import { cachePath, downloadToCache } from './remote.js';

/** The arguments, under Salt's names, that say how a source is to be trusted. */
export interface SourceOptions {
  readonly name?: string;
  readonly source_hash?: string | null;
  readonly source_hash_name?: string | null;
  readonly skip_verify?: boolean;
  readonly verify_ssl?: boolean;
  readonly use_etag?: boolean;
  /** Trust an earlier download although there is no checksum to hold it to. */
  readonly reuseDownload?: boolean;
}

/** Where content comes from. Nothing is downloaded until `fetch`. */
export interface Origin {
  readonly url: string;
  readonly saltenv: string;
  /** The path under the file root, for a salt:// URL. */
  readonly rootPath?: string;
  /** What `fetch` holds the content to. */
  readonly checksum?: Checksum | undefined;
  /** Where it is downloaded to, if it is remote. */
  readonly cached?: string;
  /** The path of a local file with the content. */
  fetch(): Promise<string>;
  mode(): Promise<number | undefined>;
}

export function isRemote(url: string): boolean {
  return /^https?:\/\//i.test(url);
}

/** The origin of one source, or of the first in a list that exists. A list's item may be `{url: checksum}`. */
export async function chooseOrigin(
  context: Context,
  source: Value,
  saltenv: string,
  options: SourceOptions,
): Promise<Origin> {
  const faults: string[] = [];
  for (const item of Array.isArray(source) ? source : [source]) {
    const [url, ownHash] = isDict(item) && item.size === 1 ? ([...item][0] ?? [null]) : [item];
    if (typeof url !== 'string')
      throw new SaltError('bad-source', `a source must be a URL or a path, not this ${typeName(url)}`);
    const own = truthy(ownHash) ? { ...options, source_hash: str(ownHash ?? null) } : options;
    const place = parseSaltUrl(url, saltenv);
    const origin = await (place ? saltOrigin(context, url, place, saltenv) : outerOrigin(context, url, saltenv, own));
    const hasFallback = Array.isArray(source) && item !== source.at(-1);
    const fault = !origin
      ? absence(url, saltenv)
      : origin.cached && hasFallback
        ? await downloadFault(origin)
        : undefined;
    if (origin && fault === undefined) return origin;
    faults.push(fault ?? '');
  }
  throw new SaltError(
    'source-not-found',
    faults.length === 1 ? faults.join('') : ['none of the sources exists', ...faults].join('\n'),
  );
}

function absence(url: string, saltenv: string): string {
  const place = parseSaltUrl(url, saltenv);
  return `the source ${url} does not exist${place ? ` in the environment "${place.saltenv}"` : ''}`;
}

async function downloadFault(origin: Origin): Promise<string | undefined> {
  try {
    await origin.fetch();
    return undefined;
  } catch (error) {
    if (error instanceof SaltError && error.code === 'http-failed') return messageOf(error);
    throw error;
  }
}

/** A source that is not on the file server. */
async function outerOrigin(
  context: Context,
  url: string,
  saltenv: string,
  options: SourceOptions,
): Promise<Origin | undefined> {
  if (isRemote(url)) return remoteOrigin(context, url, saltenv, options);
  if (/^(?!file:)\w+:\/\//.test(url)) {
    throw new SaltError('bad-source', `${redactUrl(url)} is not a salt://, http(s):// or file:// URL, or a path`);
  }
  const file = expandHome(url.replace(/^file:\/\//, ''));
  if (!file.startsWith('/') || !isFile(file)) return undefined;
  const checksum = await expectedChecksum(context, url, saltenv, options);
  const fetch = once(() => verified(file, url, checksum));
  return { url, saltenv, checksum, fetch, mode: () => Promise.resolve(permissionsOf(mustStat(file))) };
}

export async function saltOrigin(
  { files }: Context,
  url: string,
  place: SaltUrl,
  saltenv: string,
): Promise<Origin | undefined> {
  const file = await files.localPath(place.path, place.saltenv);
  if (file === undefined) return undefined;
  const mode = async (): Promise<number | undefined> => {
    const info = await files.info(place.path, place.saltenv);
    return info && permissionsOf(info);
  };
  return { url, saltenv, rootPath: place.path, fetch: () => Promise.resolve(file), mode };
}

async function remoteOrigin(context: Context, url: string, saltenv: string, options: SourceOptions): Promise<Origin> {
  const checksum = await expectedChecksum(context, url, saltenv, options);
  const cached = cachePath(context, url, saltenv);
  const fetch = once(async () => {
    const { skip_verify = false, use_etag: useEtag = false, verify_ssl: verifyTls = true } = options;
    if (!checksum && !skip_verify && !useEtag) {
      throw new SaltError('unverified-source', `nothing vouches for the content of ${redactUrl(url)}`, {
        help: 'give source_hash, or set skip_verify: True',
      });
    }
    if (isFile(cached) && (checksum ? await hasChecksum(cached, checksum) : options.reuseDownload && !useEtag))
      return cached;
    await downloadToCache(context, url, cached, { verifyTls, useEtag: useEtag && !checksum });
    return verified(cached, url, checksum).catch((error: unknown) => {
      rmSync(cached, { force: true });
      throw error;
    });
  });
  return { url, saltenv, checksum, cached, fetch, mode: () => Promise.resolve(undefined) };
}

export async function hasChecksum(file: string, { algorithm, digest }: Checksum): Promise<boolean> {
  return (await digestOf({ file }, algorithm)) === digest;
}

export async function verified(file: string, url: string, checksum: Checksum | undefined): Promise<string> {
  const actual = checksum && (await digestOf({ file }, checksum.algorithm));
  if (!checksum || actual === checksum.digest) return file;
  const message = `the ${checksum.algorithm} checksum of ${redactUrl(url)} is ${actual}, but source_hash says ${checksum.digest}`;
  throw new SaltError('checksum-mismatch', message);
}

export async function expectedChecksum(
  context: Context,
  url: string,
  saltenv: string,
  options: SourceOptions,
): Promise<Checksum | undefined> {
  const { source_hash: given, source_hash_name, name = '', verify_ssl = true } = options;
  if (!given || options.skip_verify) return undefined;
  const isListing = /^(\w+:\/)?\//.test(given);
  const listing = isListing && (await chooseOrigin(context, given, saltenv, { skip_verify: true, verify_ssl }));
  const names = [source_hash_name ?? '', basename(url.replace(/[?#].*/, '')), basename(name)].filter(Boolean);
  const checksum = listing ? findChecksum(readFileSync(await listing.fetch(), 'utf8'), names) : parseChecksum(given);
  if (checksum) return checksum;
  throw new SaltError('bad-checksum', `${redactUrl(given)} ${isListing ? 'lists no' : 'is not a'} checksum`, {
    help: 'source_hash takes an md5, sha1 or sha2 checksum, or the URL of a file of them',
  });
}

/** Drops the download of a remote source. */
export function discard({ cached }: Pick<Origin, 'cached'>): void {
  if (cached !== undefined) for (const path of [cached, `${cached}.etag`]) rmSync(path, { force: true });
}
