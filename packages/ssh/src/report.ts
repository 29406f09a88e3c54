import type { Config } from '@salt-ts/config/internal';
import { printOutput } from '@salt-ts/output/internal';
import type { Host } from './roster.js';
import { type HostResult, type HostWork, onEachHost } from './run-on-hosts.js';

/** Prints each host's result as it comes, or all at the end. Gives the worst exit code. */
export async function runAndReport(
  config: Config,
  hosts: readonly Host[],
  work: HostWork,
  isStatic: boolean,
): Promise<number> {
  const results: HostResult[] = [];
  const print = (some: HostResult[]): Promise<void> =>
    printOutput(new Map(some.map(({ id, value }) => [id, value])), some.find(({ out }) => out)?.out, config.opts);
  await onEachHost(config, hosts, work, async (result) => {
    results.push(result);
    if (!isStatic) await print([result]);
  });
  if (isStatic) await print(results.sort((a, b) => (a.id < b.id ? -1 : 1)));
  return results.reduce((worst, { retcode }) => Math.max(worst, retcode < 0 || retcode > 255 ? 1 : retcode), 0);
}
