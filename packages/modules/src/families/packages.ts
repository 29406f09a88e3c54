import type { ProviderName } from '../pkg/select.js';
import type { Family } from './family.js';

function providerModule(name: ProviderName): Family['functions'][string] {
  return async () => ({ default: (await import('../pkg/module.js')).underProviderName(name) });
}

export const packagesFamily: Family = {
  functions: {
    alternatives: () => import('../alternatives/functions.js'),
    debconf: () => import('../debconf/functions.js'),
    pkg: () => import('../pkg/module.js'),
    apkpkg: providerModule('apkpkg'),
    aptpkg: providerModule('aptpkg'),
    pacmanpkg: providerModule('pacmanpkg'),
    yumpkg: providerModule('yumpkg'),
    zypperpkg: providerModule('zypperpkg'),
  },
  states: {
    alternatives: () => import('../alternatives/states.js'),
    debconf: () => import('../debconf/states.js'),
    pkg: () => import('../pkg/states/index.js'),
    pkgrepo: () => import('../pkgrepo/states.js'),
  },
};
