// node bench/scale.mjs [fleet] [soak] [bulk] [cluster] [--minions N] [--jobs N] [--transport NAME] [--write]
// Prints the figures of docs/scale.md, and with --write puts them there. It fails when a bound is missed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { measureBulk } from './scale-bulk.mjs';
import { measureCluster } from './scale-cluster.mjs';
import { measureFleet } from './scale-fleet.mjs';
import { report } from './scale-report.mjs';
import { Rig } from './scale-rig.mjs';
import { measureSoak } from './scale-soak.mjs';

const PAGE = new URL('../docs/scale.md', import.meta.url);
const LONE_PARTS = ['fleet', 'soak', 'bulk'];
const PARTS = [...LONE_PARTS, 'cluster'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minions: { type: 'string' },
    jobs: { type: 'string', default: '100000' },
    transport: { type: 'string', default: 'zeromq' },
    write: { type: 'boolean' },
  },
});
const parts = positionals.length > 0 ? positionals : PARTS;
const [minions, clusterMinions] = [8000, 2000].map((usual) => Number(values.minions ?? usual));
const jobs = Number(values.jobs);
for (const part of parts) assert(PARTS.includes(part), `there is no part "${part}"; choose from ${PARTS.join(', ')}`);
assert(minions > 0 && minions % 10 === 0, '--minions must be a multiple of 10');
assert(jobs > 0 && jobs % 100 === 0, '--jobs must be a multiple of 100');
const loneParts = LONE_PARTS.filter((part) => parts.includes(part)).length;
assert(!values.write || loneParts % LONE_PARTS.length === 0, `--write needs all or none of ${LONE_PARTS.join(', ')}`);

const conditions = { transport: values.transport, load: os.loadavg()[0] };
const figures = {};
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

if (loneParts > 0) publish('figures', figures);
if (parts.includes('cluster')) {
  const cluster = await measure(`a cluster with ${clusterMinions} minions`, (rig) =>
    measureCluster(rig, clusterMinions),
  );
  publish('cluster figures', { cluster });
}

function publish(block, measured) {
  const { text, isMet } = report({ ...conditions, ...measured });
  console.log(`${text}\n`);
  if (!isMet) process.exitCode = 1;
  if (!values.write) return;
  const between = new RegExp(`(?<=<!-- ${block} -->)[^]*(?=<!-- end of ${block} -->)`);
  fs.writeFileSync(
    PAGE,
    fs.readFileSync(PAGE, 'utf8').replace(between, () => `\n\n${text}\n\n`),
  );
}
