import type { SpecFamily } from '../family.js';

export { default as alternativesFunctionSpecs } from './alternatives.js';
export { default as alternativesStateSpecs } from './alternatives-states.js';
export { default as debconfFunctionSpecs } from './debconf.js';
export { default as debconfStateSpecs } from './debconf-states.js';
export { type PackageOptions, packageOptions } from './options.js';
export { default as pkgFunctionSpecs } from './pkg.js';
export { default as pkgRepoFunctionSpecs } from './pkg-repos.js';
export { default as pkgStateSpecs } from './pkg-states.js';
export { default as pkgrepoStateSpecs } from './pkgrepo.js';
export type { RepoOptions } from './repo-options.js';

export const packagesSpecs: SpecFamily = {
  functions: {
    alternatives: () => import('./alternatives.js'),
    debconf: () => import('./debconf.js'),
    pkg: async () => {
      const [packages, repos] = await Promise.all([import('./pkg.js'), import('./pkg-repos.js')]);
      return { default: { ...packages.default, ...repos.default } };
    },
  },
  states: {
    alternatives: () => import('./alternatives-states.js'),
    debconf: () => import('./debconf-states.js'),
    pkg: () => import('./pkg-states.js'),
    pkgrepo: () => import('./pkgrepo.js'),
  },
};
