// A long run of jobs on one real minion.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { median } from './measure.mjs';
import { REAL_MINION, secondsSince } from './scale-rig.mjs';

const JOBS_AT_ONCE = 16;
const SAMPLES = 100;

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
  const minion = await rig.startMinion();
  const salt = await (await loadClient(`${rig.site.root}/client`)).connect({ configDir: rig.configDir });
  const samples = [];
  const start = performance.now();
  let [published, returned] = [0, 0];
  const publishSome = async () => {
    while (published < jobs) {
      const text = `job ${published++}`;
      for await (const { value } of await salt.run(REAL_MINION, 'test.echo', { args: [text], timeout: 60 })) {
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
