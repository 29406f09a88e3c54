// One real minion: a long run of jobs, and then the largest things that pass between it and the master.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { median } from './measure.mjs';
import { secondsSince } from './scale-rig.mjs';

export const ID = 'real';
const JOBS_AT_ONCE = 16;
const SAMPLES = 100;
const MEGABYTE = 2 ** 20;

/** The client library straight from its sources, since starting `salt` for each job would take hours. */
async function loadClient(folder) {
  await build({
    input: path.resolve(import.meta.dirname, '../packages/client/src/index.ts'),
    platform: 'node',
    resolve: { conditionNames: ['salt-ts-source', 'node', 'default'] },
    output: { dir: folder, entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
  });
  fs.symlinkSync(path.resolve(import.meta.dirname, '../packages/renderer/node_modules'), `${folder}/node_modules`);
  return import(`${folder}/index.mjs`);
}

/** Gives the memory of master and minion in each fifth of the run. */
export async function measureSoak(rig, jobs) {
  await rig.startLoneMaster();
  const minion = await rig.startMinion(ID);
  const salt = await (await loadClient(`${rig.site.root}/client`)).connect({ configDir: rig.configDir });
  const samples = [];
  const start = performance.now();
  let [published, returned] = [0, 0];
  const publishSome = async () => {
    while (published < jobs) {
      const text = `job ${published++}`;
      for await (const { value } of await salt.run(ID, 'test.echo', { args: [text], timeout: 60 })) {
        assert.equal(value, text);
        if (++returned % (jobs / SAMPLES) === 0)
          samples.push({ master: rig.master.megabytes, minion: minion.megabytes });
      }
    }
  };
  await Promise.all(Array.from({ length: JOBS_AT_ONCE }, publishSome)).finally(() => salt.close());
  assert.equal(returned, jobs);
  const fifths = (who) =>
    [0, 1, 2, 3, 4].map((n) =>
      median(samples.slice((n * SAMPLES) / 5, ((n + 1) * SAMPLES) / 5).map((one) => one[who])),
    );
  return { jobs, seconds: secondsSince(start), master: fifths('master'), minion: fifths('minion') };
}

/** Gives the seconds and the peak memory of a file's way to the minion, and of a return's way back. */
export async function measureBulk(rig, fileMegabytes, returnMegabytes) {
  await rig.startLoneMaster();
  const minion = await rig.startMinion(ID);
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
  const { seconds, stdout } = await rig.mustRun('salt', ID, '--out=json', ...call);
  const peaks = Object.fromEntries(watches.map(([name, peak]) => [name, peak()]));
  return [JSON.parse(stdout)[ID], { megabytes, seconds, ...peaks }];
}
