import fs from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { SaltError } from '@salt-ts/core/internal';
import { type Header, pack } from 'tar-stream';
import { describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { folder } from '../../../../test/support/folder.js';
import { install } from '../../src/archive/install.js';
import { type Format, listMembers } from '../../src/archive/members.js';
import { parseOptions } from '../../src/archive/programs.js';

type Entry = Partial<Header> & { name: string };

function tar(entries: Entry[]) {
  const archive = pack();
  for (const entry of entries) archive.entry(entry, entry.type ? '' : 'written');
  archive.finalize();
  return buffer(archive as AsyncIterable<Buffer>);
}

function zip(name: string) {
  const archive = new ZipFile();
  archive.addBuffer(Buffer.from('written'), name, { compress: false });
  archive.end();
  return buffer(archive.outputStream);
}

const altered = (bytes: Buffer, from: string, to: string) =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');

/** A target, beside a folder that no archive may touch. */
function site() {
  const at = folder();
  for (const name of ['target', 'outside']) fs.mkdirSync(at(name));
  fs.writeFileSync(at('outside/f'), 'precious');
  const unpack = async (bytes: Buffer, format: Format = 'tar', options?: string) => {
    fs.writeFileSync(at('archive'), bytes);
    const program = options === undefined ? undefined : parseOptions(format, options);
    const members = await listMembers(at('archive'), format);
    return install({
      file: at('archive'),
      format,
      target: at('target'),
      members,
      program,
      password: null,
      keepModes: true,
    });
  };
  const outside = () => [fs.readdirSync(at('outside')), fs.readFileSync(at('outside/f'), 'utf8')];
  return { at, unpack, outside };
}

describe.each([undefined, '--no-same-owner'])('with the options %s', (options) => {
  test.each<[string, (outside: string) => Entry[]]>([
    ['a parent path', () => [{ name: '../../../outside/f' }]],
    ['an absolute path', (outside) => [{ name: `${outside}/f` }]],
    ['a link, then a path through it', (linkname) => [{ name: 'l', type: 'symlink', linkname }, { name: 'l/f' }]],
    [
      'a link, then a file of its name',
      (outside) => [{ name: 'l', type: 'symlink', linkname: `${outside}/f` }, { name: 'l' }],
    ],
    ['a hard link outward', (outside) => [{ name: 'l', type: 'link', linkname: `${outside}/f` }, { name: 'l' }]],
  ])('%s writes nothing outside', async (_why, entries) => {
    const { at, unpack, outside } = site();
    await unpack(await tar(entries(at('outside'))), 'tar', options).catch((error: unknown) => {
      if (!(error instanceof SaltError)) throw error;
    });
    expect(outside()).toEqual([['f'], 'precious']);
  });

  test('a link in the target is followed only while it stays inside', async () => {
    const { at, unpack, outside } = site();
    fs.mkdirSync(at('target/real'), 0o711);
    fs.symlinkSync('real', at('target/in'));
    fs.symlinkSync('../outside', at('target/out'));
    await expect(unpack(await tar([{ name: 'a' }, { name: 'out/f' }]), 'tar', options)).rejects.toThrow(
      'leads outside',
    );
    await unpack(await tar([{ name: 'in/f' }]), 'tar', options);
    expect([
      fs.readdirSync(at('target')),
      fs.readdirSync(at('target/real')),
      fs.statSync(at('target/real')).mode & 0o777,
    ]).toEqual([['in', 'out', 'real'], ['f'], 0o711]);
    expect(outside()).toEqual([['f'], 'precious']);
  });
});

test.each<[string, Format, () => Promise<Buffer>]>([
  ['a cut tarball', 'tar', async () => gzipSync(await tar([{ name: 'a' }, { name: 'b' }])).subarray(0, -12)],
  ['a cut tar', 'tar', async () => (await tar([{ name: 'a' }, { name: 'b' }])).subarray(0, 1540)],
  ['a web page', 'tar', async () => Buffer.from('<html>'.repeat(200))],
  ['an empty file', 'tar', async () => Buffer.alloc(0)],
  ['a zip with a wrong byte', 'zip', async () => altered(await zip('a'), 'written', 'wrotten')],
  ['a zip with a parent path', 'zip', async () => altered(await zip('xx/a'), 'xx/a', '../a')],
])('%s changes nothing', async (_why, format, make) => {
  const { at, unpack } = site();
  await expect(unpack(await make(), format)).rejects.toMatchObject({ code: 'bad-archive' });
  expect(fs.readdirSync(at('target'))).toEqual([]);
});

test('an option to keep old files is honoured', async () => {
  const { at, unpack } = site();
  fs.writeFileSync(at('target/a'), 'mine');
  await unpack(await tar([{ name: 'a' }, { name: 'b' }]), 'tar', '--skip-old-files');
  expect(['a', 'b'].map((name) => fs.readFileSync(at(`target/${name}`), 'utf8'))).toEqual(['mine', 'written']);
});

test.each(['-C /', 'zP', '--absolute-names', '--directory=/'])('the tar option %s is refused', (options) => {
  expect(() => parseOptions('tar', options)).toThrow('outside the target');
});
