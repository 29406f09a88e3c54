import type { FunctionDefinition } from '../functions.js';
import type { ModuleTable } from '../registry.js';

/** The functions that touch no host, so that an offline check can run them. */
export const hostlessFunctions: ModuleTable<FunctionDefinition> = {
  config: () => import('./config.js'),
  cp: () => import('./cp.js'),
  defaults: () => import('./defaults.js'),
  file: () => import('./file.js'),
  grains: () => import('./grains.js'),
  hashutil: () => import('./hashutil.js'),
  log: () => import('./log.js'),
  match: () => import('./match.js'),
  pillar: () => import('./pillar.js'),
  random: () => import('./random.js'),
  slsutil: () => import('./slsutil.js'),
  sys: () => import('./sys.js'),
  test: () => import('./test.js'),
};

export { loadSerializer, type Serializer } from './serializers/index.js';
