import { posix } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { type Data, type Dict, SaltError, str } from '@salt-ts/core/internal';
import { type RequestReply, s } from '@salt-ts/transport/internal';
import { bytesOf } from '../wire/unpack.js';
import { type Commands, unlessRefused } from './command.js';
import type { Ask } from './host.js';

const REGULAR_FILE = 0o100000;
const SMALLEST_CHUNK = 4096;
const NO_FILES = { files: [], dirs: [], emptyDirs: [], links: [] };

const CHUNK = s.record({ loc: s.count, gzip: s.optional(s.count) });
const UPLOAD = s.record({ path: s.list(s.text), loc: s.count, size: s.count, data: bytesOf });

/** A path may name its environment after a `?`, unless a leading `|` says that it is all a name. */
function placeOf(load: Dict): { saltenv: string; path: string } {
  const written = str(load.get('path') ?? '');
  const [path = '', query = ''] = written.startsWith('|') ? [written.slice(1)] : written.split('?');
  const saltenv = /(?:^|&)saltenv=([^&]*)/.exec(query)?.[1] ?? str(load.get('saltenv') ?? 'base');
  return { saltenv, path: path.split('/').includes('..') ? path : posix.normalize(path) };
}

async function describe(ask: Ask, load: Dict): Promise<{ path: string; hash: Data; stat: number[] } | undefined> {
  const { saltenv, path } = placeOf(load);
  const [file] = await unlessRefused(ask('files.hashes', { saltenv, paths: [path] }), []);
  if (!file) return undefined;
  // Python's stat tuple. A minion reads only the mode.
  const stat = [REGULAR_FILE | file.mode, 0, 0, 1, 0, 0, file.size, 0, 0, 0];
  return { path, hash: { hash_type: 'sha256', hsum: file.sha256 }, stat };
}

function manifest(ask: Ask, load: Dict): Promise<RequestReply<'files.manifest'>> {
  const prefix = str(load.get('prefix') ?? '')
    .split('/')
    .filter(Boolean)
    .join('/');
  return unlessRefused(ask('files.manifest', { saltenv: str(load.get('saltenv') ?? 'base'), prefix }), NO_FILES);
}

export const FILE_COMMANDS: Commands = {
  _file_envs: (ask) => ask('files.environments', {}),
  _file_list: async (ask, load) => (await manifest(ask, load)).files.map(({ path }) => path),
  _dir_list: async (ask, load) => (await manifest(ask, load)).dirs,
  _file_list_emptydirs: async (ask, load) => (await manifest(ask, load)).emptyDirs,
  _symlink_list: async (ask, load) => new Map((await manifest(ask, load)).links.map((one) => [one.path, one.target])),
  _file_hash: async (ask, load) => (await describe(ask, load))?.hash ?? '',
  async _file_hash_and_stat(ask, load) {
    const file = await describe(ask, load);
    return [file?.hash ?? '', file?.stat ?? null];
  },
  async _file_find(ask, load) {
    const { path = '', stat } = (await describe(ask, load)) ?? {};
    return { path, rel: path, stat };
  },

  /** The minion asks on until a chunk is empty. */
  async _serve_file(ask, load) {
    const { loc, gzip: level } = CHUNK(load, '_serve_file');
    const place = placeOf(load);
    const data = await unlessRefused(ask('files.range', { ...place, offset: loc }), undefined);
    // An empty chunk would leave the minion with half a file, and no error.
    if (!data && loc > 0) throw new SaltError('file-gone', `${place.path} was removed while a minion read it`);
    if (!data) return { data: '', dest: '' };
    if (!level || data.length === 0) return { data, dest: place.path };
    return { data: await promisify(gzip)(data, { level: Math.min(level, 9) }), dest: place.path, gzip: level };
  },

  async _file_recv(ask, load) {
    const { path, loc, size, data } = UPLOAD(load, '_file_recv');
    // No chunk is marked as the last, and `size` is too high for a file that has shrunk or is in /sys.
    const isShort = data.length < SMALLEST_CHUNK || loc % data.length !== 0;
    const chunk = { path: path.join('/'), offset: loc, data, last: isShort || loc + data.length >= size };
    return (await unlessRefused(ask('files.upload', chunk), false)) !== false;
  },
};
