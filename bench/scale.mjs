// node bench/scale.mjs [fleet] [soak] [bulk] [--minions N] [--jobs N] [--transport NAME] [--write]
// Prints the figures of docs/scale.md, and with --write puts them there. It fails when a bound is missed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { measureFleet } from './scale-fleet.mjs';
import { report } from './scale-report.mjs';
import { Rig } from './scale-rig.mjs';
import { measureBulk, measureSoak } from './scale-soak.mjs';

const PAGE = new URL('../docs/scale.md', import.meta.url);
const PARTS = ['fleet', 'soak', 'bulk'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minions: { type: 'string', default: '8000' },
    jobs: { type: 'string', default: '100000' },
    transport: { type: 'string', default: 'zeromq' },
    write: { type: 'boolean' },
  },
});
const [minions, jobs, parts] = [
  Number(values.minions),
  Number(values.jobs),
  positionals.length > 0 ? positionals : PARTS,
];
for (const part of parts) assert(PARTS.includes(part), `there is no part "${part}"; choose from ${PARTS.join(', ')}`);
assert(minions > 0 && minions % 10 === 0, '--minions must be a multiple of 10');
assert(jobs > 0 && jobs % 100 === 0, '--jobs must be a multiple of 100');
assert(!values.write || positionals.length === 0, '--write needs every part');

const figures = { transport: values.transport, load: os.loadavg()[0] };
function measure(what, work) {
  console.error(`${Math.round(process.uptime())} s: ${what}`);
  return Rig.use(values.transport, work);
}
if (parts.includes('fleet')) {
  figures.fleets = [];
  for (const size of [minions / 10, minions])
    figures.fleets.push(await measure(`${size} minions`, (rig) => measureFleet(rig, size)));
}
if (parts.includes('soak')) figures.soak = await measure(`${jobs} jobs`, (rig) => measureSoak(rig, jobs));
if (parts.includes('bulk')) figures.bulk = await measure('large transfers', (rig) => measureBulk(rig, [256, 1024], 50));

const { text, isMet } = report(figures);
console.log(text);
if (values.write) {
  const between = /(?<=<!-- figures -->)[^]*(?=<!-- end of figures -->)/;
  fs.writeFileSync(
    PAGE,
    fs.readFileSync(PAGE, 'utf8').replace(between, () => `\n\n${text}\n\n`),
  );
}
process.exitCode = isMet ? 0 : 1;
