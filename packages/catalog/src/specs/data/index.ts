import type { Specs } from '../../spec.js';
import type { SpecFamily } from '../family.js';

export { default as hashutilFileSpecs } from './hashutil-files.js';
export { default as testHostSpecs } from './test-host.js';

export const dataSpecs: SpecFamily = {
  functions: {
    config: () => import('./config.js'),
    cp: () => import('./cp.js'),
    defaults: () => import('./defaults.js'),
    file: () => import('./file.js'),
    grains: () => import('./grains.js'),
    hashutil: () => together(import('./hashutil.js'), import('./hashutil-files.js')),
    log: () => import('./log.js'),
    match: () => import('./match.js'),
    nacl: () => import('./nacl.js'),
    pillar: () => import('./pillar.js'),
    random: () => import('./random.js'),
    slsutil: () => import('./slsutil.js'),
    sys: () => import('./sys.js'),
    test: () => together(import('./test.js'), import('./test-host.js')),
  },
  states: {},
};

/** A module's hostless functions, with those that need the host. */
async function together(...parts: Promise<{ default: Specs }>[]): Promise<{ default: Specs }> {
  return { default: Object.fromEntries((await Promise.all(parts)).flatMap((part) => Object.entries(part.default))) };
}
