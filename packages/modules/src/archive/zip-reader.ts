import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { messageOf, SaltError } from '@salt-ts/core/internal';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import type { OpenMember } from './members.js';

const FILE_TYPE = 0o170000;
const SYMLINK = 0o120000;

export async function* readZip(file: string): AsyncGenerator<OpenMember> {
  let zip: ZipFile | undefined;
  try {
    zip = await promisify<string, yauzl.Options, ZipFile>(yauzl.open)(file, { lazyEntries: true, autoClose: false });
    for (let entry = await nextEntry(zip); entry; entry = await nextEntry(zip)) yield memberOf(zip, entry);
  } catch (error) {
    throw damaged(error);
  } finally {
    zip?.close();
  }
}

function damaged(error: unknown): SaltError {
  return new SaltError('bad-archive', `the zip archive is damaged or unsafe: ${messageOf(error)}`);
}

function nextEntry(zip: ZipFile): Promise<Entry | undefined> {
  return new Promise((resolve, reject) => {
    for (const event of ['entry', 'end', 'error']) zip.removeAllListeners(event);
    zip.on('entry', resolve).on('end', resolve).on('error', reject).readEntry();
  });
}

function memberOf(zip: ZipFile, entry: Entry): OpenMember {
  // Zips made on Unix often hold UTF-8 names without saying so.
  const name = isUtf8(entry.fileNameRaw) ? entry.fileNameRaw.toString().replaceAll('\\', '/') : entry.fileName;
  const unixMode = entry.externalFileAttributes >>> 16;
  async function* content(): AsyncGenerator<Uint8Array> {
    try {
      let checksum = 0;
      const stream = await promisify<Entry, AsyncIterable<Buffer>>(zip.openReadStream.bind(zip))(entry);
      for await (const chunk of stream) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (checksum !== entry.crc32) throw new Error(`${name} does not match its checksum`);
    } catch (error) {
      throw damaged(error);
    }
  }
  const kind = name.endsWith('/') ? 'directory' : (unixMode & FILE_TYPE) === SYMLINK ? 'symlink' : 'file';
  return { name, kind, mode: unixMode & 0o7777 || undefined, encrypted: entry.isEncrypted(), content };
}
