import type { SpecFamily } from '../family.js';

export { archiveFunctionSpecs, archiveStateSpecs } from './archive.js';
export { default as fileFunctionSpecs } from './file-functions.js';
export { default as fileStateSpecs } from './file-states.js';
export { default as gitFunctionSpecs } from './git-functions.js';
export { default as gitStateSpecs } from './git-states.js';
export { iniFunctionSpecs, iniStateSpecs } from './ini.js';
export { default as tempFunctionSpecs } from './temp.js';

export const filesSpecs: SpecFamily = {
  functions: {
    archive: async () => ({ default: (await import('./archive.js')).archiveFunctionSpecs }),
    file: () => import('./file-functions.js'),
    git: () => import('./git-functions.js'),
    ini: async () => ({ default: (await import('./ini.js')).iniFunctionSpecs }),
    temp: () => import('./temp.js'),
  },
  states: {
    archive: async () => ({ default: (await import('./archive.js')).archiveStateSpecs }),
    file: () => import('./file-states.js'),
    git: () => import('./git-states.js'),
    ini: async () => ({ default: (await import('./ini.js')).iniStateSpecs }),
  },
};
