// The largest things that pass between one real minion and its master.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { REAL_MINION } from './scale-rig.mjs';

const MEGABYTE = 2 ** 20;

/** Gives the seconds and the peak memory of a file's way to the minion, and of a return's way back. */
export async function measureBulk(rig, fileMegabytes, returnMegabytes) {
  await rig.startLoneMaster();
  const minion = await rig.startMinion();
  const watched = { master: rig.master, minion };
  const files = [];
  for (const megabytes of fileMegabytes) {
    rig.site.write(`salt/${megabytes}.bin`, '');
    fs.truncateSync(`${rig.site.root}/salt/${megabytes}.bin`, megabytes * MEGABYTE);
    const [copy, figures] = await measureCall(rig, watched, megabytes, 'cp.cache_file', `salt://${megabytes}.bin`);
    assert.equal(fs.statSync(copy).size, megabytes * MEGABYTE);
    files.push(figures);
  }
  return { files, largeReturn: await measureReturn(rig, watched, returnMegabytes) };
}

export async function measureReturn(rig, watched, megabytes) {
  const command = `head -c ${megabytes * MEGABYTE} /dev/zero | tr '\\0' x`;
  const [text, figures] = await measureCall(rig, watched, megabytes, 'cmd.run', command);
  assert.equal(text.length, megabytes * MEGABYTE);
  return figures;
}

/** Gives the real minion's return, and the time with the peak memory of each watched daemon. */
async function measureCall(rig, watched, megabytes, ...call) {
  const watches = Object.entries(watched).map(([name, daemon]) => [name, daemon.watchMemory()]);
  const { seconds, stdout } = await rig.mustRun('salt', REAL_MINION, '--out=json', ...call);
  const peaks = Object.fromEntries(watches.map(([name, peak]) => [name, peak()]));
  return [JSON.parse(stdout)[REAL_MINION], { megabytes, seconds, ...peaks }];
}
