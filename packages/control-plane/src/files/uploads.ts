import { constants } from 'node:fs';
import { lstat, mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Config } from '@salt-ts/config/internal';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import type { RequestBody } from '@salt-ts/transport/internal';
import { sha256 } from './hash-cache.js';
import { uploadsOf } from './minionfs.js';

const { O_APPEND, O_CREAT, O_EXCL, O_NOFOLLOW, O_WRONLY } = constants;

/** Takes one chunk of a `cp.push`. The file is built beside the minion's folder, and moved in when it is whole. */
export async function receiveUpload(config: Config, id: string, chunk: RequestBody<'files.upload'>): Promise<void> {
  if (!config.flag('file_recv')) {
    throw new SaltError('refused', 'the master takes no uploads', { help: 'set "file_recv: True" in its config' });
  }
  const parts = chunk.path.split('/').filter((part) => part !== '' && part !== '.');
  if (parts.length === 0) throw new SaltError('refused', 'an upload needs a file name');
  const root = uploadsOf(config, id);
  const partial = join(dirname(root), `upload-${sha256(parts.join('/'))}`);
  try {
    const megabytes = config.number('file_recv_max_size');
    if (chunk.offset + chunk.data.length > megabytes * 2 ** 20)
      throw new Error(`it is over file_recv_max_size, ${megabytes} MB`);
    await mkdir(root, { recursive: true, mode: 0o700 });
    await append(partial, chunk);
    if (chunk.last) await rename(partial, await makeWay(root, parts));
  } catch (error) {
    await rm(partial, { force: true });
    throw new SaltError(
      'upload-failed',
      `the master cannot store ${chunk.path}: ${errorCode(error) ?? messageOf(error)}`,
    );
  }
}

async function append(partial: string, { offset, data }: RequestBody<'files.upload'>): Promise<void> {
  if (offset === 0) await rm(partial, { force: true });
  const file = await open(partial, O_WRONLY | O_APPEND | O_NOFOLLOW | (offset === 0 ? O_CREAT | O_EXCL : 0), 0o600);
  try {
    if ((await file.stat()).size !== offset) throw new Error('its chunks are out of order');
    await file.appendFile(data);
  } finally {
    await file.close();
  }
}

/** Makes the file's folders one by one, so that none of them can be a link. */
async function makeWay(root: string, parts: readonly string[]): Promise<string> {
  let path = root;
  for (const part of parts) {
    const found = await lstat(path).catch(() => undefined);
    if (!found) await mkdir(path, { recursive: true, mode: 0o700 });
    else if (!found.isDirectory()) throw new Error('part of its path is a link or a file');
    path = join(path, part);
  }
  return path;
}
