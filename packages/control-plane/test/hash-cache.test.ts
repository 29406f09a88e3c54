import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { soon } from '../../../test/support/soon.js';
import { HashCache, sha256 } from '../src/files/hash-cache.js';

function setUp() {
  onTestFinished(() => void vi.useRealTimers());
  const [cache, file] = [new HashCache(), folder()('a')];
  const stats = () => fs.statSync(file, { bigint: true });
  const write = (text: string) => {
    fs.writeFileSync(file, text);
    fs.utimesSync(file, 1, 1);
  };
  return { stats, write, hash: () => cache.hash(file, stats()) };
}

test('a file that was just written is hashed each time, since its times may miss the next edit', async () => {
  const { write, hash } = setUp();
  vi.setSystemTime(Date.now());
  write('1');
  const first = hash();
  expect(hash()).not.toBe(first);
  write('2');
  expect([await first, await hash()]).toEqual([sha256('1'), sha256('2')]);
});

test('a settled file is hashed once, until an edit, even one that keeps its size and modification time', async () => {
  const { stats, write, hash } = setUp();
  write('1');
  vi.setSystemTime(Date.now() + 60_000);
  const [settled, { ctimeNs }] = [hash(), stats()];
  expect(hash()).toBe(settled);
  // The kernel's clock for files moves in ticks.
  await soon(() => {
    write('2');
    expect(stats().ctimeNs).not.toBe(ctimeNs);
  });
  expect([await settled, await hash()]).toEqual([sha256('1'), sha256('2')]);
});
