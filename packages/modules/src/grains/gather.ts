import {
  compileRegex,
  deepCopy,
  dict,
  type Dict,
  formatError,
  isDict,
  type Logger,
  matchGlob,
  SaltError,
  str,
  truthy,
  updateDict,
} from '@salt-ts/core/internal';
import { existsSync } from 'node:fs';
import { systemFiles } from '../host/system-files.js';
import { agentGrains } from './agent.js';
import { distributionGrains } from './distribution.js';
import { hardwareGrains } from './hardware.js';
import { networkGrains } from './network.js';
import { systemGrains } from './system.js';
import { virtualGrains } from './virtual.js';
import { pluginStamp } from '../plugins/synced.js';

export async function gatherGrains(opts: Dict, staticPath: string, log: Logger | undefined): Promise<Dict> {
  if (truthy(opts.get('skip_grains'))) return new Map();
  const configured = opts.get('grains') ?? new Map();
  if (!isDict(configured)) throw new SaltError('bad-config', 'the "grains" option must be a dict');
  const grains = await detect(opts);
  if (pluginStamp(opts) !== '') await (await import('../plugins/load.js')).addPluginGrains(opts, grains, log);
  const overlay = (layer: Dict): void => {
    if (opts.get('grains_deep_merge') === true) updateDict(grains, layer);
    else for (const [name, value] of layer) grains.set(name, value);
  };
  overlay(await staticGrains(staticPath, log));
  const blocked = [opts.get('grains_blacklist') ?? []].flat().map(str);
  for (const name of grains.keys()) {
    if (blocked.some((pattern) => isBlocked(str(name), pattern))) grains.delete(name);
  }
  overlay(deepCopy(configured));
  return grains;
}

async function detect(opts: Dict): Promise<Dict> {
  const distribution = distributionGrains(systemFiles);
  const hardware = hardwareGrains(systemFiles);
  return dict({
    ...agentGrains(systemFiles, opts),
    ...distribution,
    ...systemGrains(systemFiles, distribution.os_family),
    ...hardware,
    ...virtualGrains(systemFiles, hardware.cpu_flags),
    ...(await networkGrains(systemFiles, opts.get('enable_fqdns_grains') !== false)),
  });
}

async function staticGrains(path: string, log: Logger | undefined): Promise<Dict> {
  if (!existsSync(path)) return new Map();
  const { readStaticGrains } = await import('./static-file.js');
  try {
    return await readStaticGrains(path);
  } catch (error) {
    if (!log) throw error;
    log.warning(`the static grains are skipped: ${formatError(error)}`);
    return new Map();
  }
}

/** An entry of `grains_blacklist` is a glob or a regular expression. */
function isBlocked(name: string, pattern: string): boolean {
  try {
    return matchGlob(pattern, name) || compileRegex(pattern).fullmatch(name) !== null;
  } catch {
    // A glob such as `*_gw` is no regular expression.
    return false;
  }
}
