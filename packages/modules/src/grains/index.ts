import { type Dict, type Logger, str } from '@salt-ts/core/internal';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Where the static grains are kept: `grains`, beside the config file. */
export function staticGrainsPath(opts: Dict): string {
  const config = str(opts.get('conf_file') ?? '/etc/salt/minion');
  return join(statSync(config, { throwIfNoEntry: false })?.isDirectory() ? config : dirname(config), 'grains');
}

/**
 * The detected grains, overridden by the static file's and then by the `grains` option.
 * A static file that cannot be read is reported to `log` and skipped; without a log it is an error.
 */
export async function collectGrains(opts: Dict, log?: Logger): Promise<Dict> {
  const { gatherGrains } = await import('./gather.js');
  return gatherGrains(opts, staticGrainsPath(opts), log);
}
