import type { SpecFamily } from '../family.js';

export { default as hashutilFileSpecs } from './hashutil-files.js';

export const dataSpecs: SpecFamily = {
  functions: {
    config: () => import('./config.js'),
    cp: () => import('./cp.js'),
    defaults: () => import('./defaults.js'),
    file: () => import('./file.js'),
    grains: () => import('./grains.js'),
    hashutil: async () => ({
      default: { ...(await import('./hashutil.js')).default, ...(await import('./hashutil-files.js')).default },
    }),
    log: () => import('./log.js'),
    match: () => import('./match.js'),
    pillar: () => import('./pillar.js'),
    random: () => import('./random.js'),
    slsutil: () => import('./slsutil.js'),
    sys: () => import('./sys.js'),
    test: () => import('./test.js'),
  },
  states: {},
};
