import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import { writeFileAtomically } from '../../host/atomic-write.js';
import { download, httpRequest, redactUrl } from '../../host/http-client.js';
import { isFile } from '../paths.js';
import { makeDirectories } from '../tree.js';

const CACHED = { mode: 0o600, followLinks: false };

/** Where a URL's download is kept. */
export function cachePath({ opts }: Context, address: string, saltenv: string): string {
  if (!URL.canParse(address)) throw new SaltError('bad-url', `${redactUrl(address)} is not a URL`);
  const { host, pathname, search } = new URL(address);
  const name = pathname.replace(/\/$/, '/index.html') + (search && `-${encodeURIComponent(search.slice(1))}`);
  // Signed URLs outgrow a file name; their tail is what tells them apart.
  const short = name.replace(/[^/]{201,}/g, (part) => `${part.slice(0, 80)}-${part.slice(-120)}`);
  return join(str(opts.get('cachedir') ?? null), 'extrn_files', join('/', saltenv), join('/', host), short);
}

export async function downloadToCache(
  { opts }: Context,
  address: string,
  path: string,
  { verifyTls, useEtag }: { verifyTls: boolean; useEtag: boolean },
): Promise<void> {
  makeDirectories(dirname(path), { mode: 0o700 });
  const tagFile = `${path}.etag`;
  if (!useEtag) {
    rmSync(tagFile, { force: true });
    return download(address, path, { opts, verifyTls }, CACHED);
  }
  const headers = new Map(isFile(path) && isFile(tagFile) ? [['if-none-match', readFileSync(tagFile, 'utf8')]] : []);
  const response = await httpRequest(address, { opts, verifyTls, headers });
  try {
    if (response.status === 304 && headers.size > 0) return;
    if (response.status !== 200) {
      throw new SaltError(
        'http-failed',
        `cannot fetch ${redactUrl(address)}: the server answered with status ${response.status}`,
      );
    }
    rmSync(tagFile, { force: true });
    await writeFileAtomically(path, response.body, CACHED);
    const tag = response.headers.get('etag');
    if (tag !== undefined) await writeFileAtomically(tagFile, tag, CACHED);
  } finally {
    response.close();
  }
}
