// The no-change apply of 10,000 files, beside a program that does only the steps that it cannot skip.
import path from 'node:path';
import { CONTENDERS } from './contenders.mjs';
import { measure, median } from './measure.mjs';
import { SCENARIOS } from './scenarios.mjs';
import { figure } from './table.mjs';

async function timeSteps(site, check) {
  // Only here, so that the other scenarios do not start their commands from a process that holds the bundler.
  const { build } = await import('rolldown');
  await build({
    input: path.join(import.meta.dirname, 'floor-steps.mjs'),
    platform: 'node',
    resolve: { conditionNames: ['salt-ts-source', 'node', 'default'] },
    checks: { emptyImportMeta: false },
    output: { dir: `${site.root}/floor`, format: 'cjs', dynamicImportInCjs: false },
  });
  const runs = [];
  const run = () => {
    runs.push(site.run(process.execPath, undefined, ['floor/floor-steps.js']));
    return runs.at(-1);
  };
  const { seconds } = measure(run, check);
  const timings = runs.map(({ stderr }) => JSON.parse(stderr));
  const steps = Object.keys(timings[0]).map(
    (step) => `${step} ${figure(median(timings.map((one) => one[step])), 's')}`,
  );
  return [[`Only what cannot be skipped (${steps.join(', ')})`, seconds]];
}

export async function floor(site) {
  const { run, check, report } = SCENARIOS['apply-10000'](site);
  const others = site.bin === CONTENDERS.ours().bin ? await timeSteps(site, check) : [];
  return { ...report(measure(run, check)), others };
}
