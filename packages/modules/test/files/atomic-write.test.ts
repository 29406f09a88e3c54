import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { folder } from '../../../../test/support/folder.js';
import { writeFileAtomically } from '../../src/host/atomic-write.js';

const isRoot = process.getuid?.() === 0;
const modeOf = (path: string) => fs.statSync(path).mode & 0o7777;

test('keeps the mode, and writes through a link', async () => {
  const at = folder();
  fs.writeFileSync(at('f'), 'old', { mode: 0o751 });
  fs.symlinkSync('f', at('link'));
  await writeFileAtomically(at('link'), 'new');
  expect([fs.readFileSync(at('f'), 'utf8'), modeOf(at('f')), fs.readlinkSync(at('link'))]).toEqual(['new', 0o751, 'f']);
  expect(fs.readdirSync(at())).toEqual(['f', 'link']);
});

test('replaces a link when told not to follow it', async () => {
  const at = folder();
  fs.writeFileSync(at('f'), 'old');
  fs.symlinkSync('f', at('link'));
  await writeFileAtomically(at('link'), { file: import.meta.filename }, { followLinks: false });
  expect([fs.readFileSync(at('f'), 'utf8'), fs.lstatSync(at('link')).size]).toEqual([
    'old',
    fs.statSync(import.meta.filename).size,
  ]);
});

test.each([undefined, 0o600])(
  'with mode %s the draft is private, and a broken stream leaves the old file',
  async (mode) => {
    const at = folder();
    fs.writeFileSync(at('f'), 'old', { mode: 0o644 });
    const drafts: number[] = [];
    async function* broken() {
      yield Buffer.from('half');
      drafts.push(
        ...fs
          .readdirSync(at())
          .filter((name) => name !== 'f')
          .map((name) => modeOf(at(name)) & 0o77),
      );
      throw new Error('cut off');
    }
    await expect(writeFileAtomically(at('f'), broken(), { mode })).rejects.toThrow('cut off');
    expect([drafts, fs.readdirSync(at()), fs.readFileSync(at('f'), 'utf8')]).toEqual([[0], ['f'], 'old']);
  },
);

test('names the file and the cause', async () => {
  const at = folder();
  await expect(writeFileAtomically(at('no/f'), '')).rejects.toThrow(
    `cannot write ${at('no/f')}: no such file or directory`,
  );
});

test.runIf(isRoot)('keeps the owner and the set-id bits', async () => {
  const at = folder();
  fs.writeFileSync(at('f'), 'old');
  fs.chownSync(at('f'), 1234, 4321);
  fs.chmodSync(at('f'), 0o6755);
  await writeFileAtomically(at('f'), 'new');
  expect(fs.statSync(at('f'))).toMatchObject({ uid: 1234, gid: 4321, mode: 0o106755 });
});

// A capability is the one extended attribute whose tools nearly every system has.
test.runIf(isRoot && !spawnSync('getcap').error)('keeps extended attributes, but not the time', async () => {
  const at = folder();
  fs.writeFileSync(at('f'), 'old');
  fs.utimesSync(at('f'), 0, 0);
  execFileSync('setcap', ['cap_net_bind_service=ep', at('f')]);
  await writeFileAtomically(at('f'), 'new');
  expect(execFileSync('getcap', [at('f')]).toString()).toContain('cap_net_bind_service');
  expect([fs.readFileSync(at('f'), 'utf8'), fs.statSync(at('f')).mtimeMs > 0]).toEqual(['new', true]);
});
