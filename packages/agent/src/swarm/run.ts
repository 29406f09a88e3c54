import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadConfig } from '@salt-ts/config/internal';
import { dict, type Dict, messageOf, printable, SaltError } from '@salt-ts/core/internal';
import { Swarm } from './swarm.js';

const REPORT_MS = 500;

interface SwarmRequest {
  readonly dir: string;
  readonly minions: number;
  readonly prefix: string;
  readonly processes: number | undefined;
  readonly overrides: Dict;
}

/** Runs a swarm, and prints how it stands until `signal` stops it. */
export async function runSwarm(
  { dir, minions, prefix, processes, overrides }: SwarmRequest,
  signal: AbortSignal,
): Promise<void> {
  const folder = makeFolder(resolve(dir));
  const ids = Array.from({ length: minions }, (_, index) => `${prefix}${String(index + 1).padStart(5, '0')}`);
  const own = dict({ root_dir: folder, id: prefix, file_client: 'remote' });
  const config = await loadConfig('minion', { configDir: folder, overrides: new Map([...overrides, ...own]) });
  const swarm = new Swarm(config, { folder, ids, processes });
  try {
    console.log(`Minions: ${ids[0]} to ${ids.at(-1)}. Processes: ${swarm.processes}. Keys: ${folder}`);
    await report(swarm, minions, signal);
  } finally {
    await swarm.stop();
  }
}

function makeFolder(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  } catch (error) {
    throw new SaltError('swarm-failed', `cannot make the swarm's folder: ${messageOf(error)}`, { help: 'see --dir' });
  }
}

/** Prints each change in how many are connected, and each problem once until all are connected again. */
async function report(swarm: Swarm, minions: number, signal: AbortSignal): Promise<void> {
  const started = performance.now();
  const told = new Set<string>();
  for (let before = 0; !signal.aborted; await sleep(REPORT_MS, undefined, { signal }).catch(() => {})) {
    const { connected, problems } = await swarm.tally();
    for (const problem of problems) {
      if (!told.has(problem)) console.error(`warning: ${printable(problem)}`);
      told.add(problem);
    }
    if (connected === before) continue;
    before = connected;
    if (connected === minions) told.clear();
    console.log(`${((performance.now() - started) / 1000).toFixed(1)} s: ${connected} of ${minions} connected`);
  }
}
