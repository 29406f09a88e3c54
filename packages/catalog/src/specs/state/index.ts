import type { SpecFamily } from '../family.js';

export { cmdFunctionSpecs } from './cmd-functions.js';
export { type CommandOptions, commandParams } from './cmd-params.js';
export { cmdStateSpecs } from './cmd-states.js';
export { environFunctionSpecs, environStateSpecs } from './environ.js';
export { grainsStateSpecs } from './grains-states.js';
export { moduleStateSpecs } from './module-states.js';
export { stateFunctionSpecs } from './state-functions.js';
export { stateconfStateSpecs, testStateSpecs } from './test-states.js';

export const stateSpecs: SpecFamily = {
  functions: {
    cmd: async () => ({ default: (await import('./cmd-functions.js')).cmdFunctionSpecs }),
    environ: async () => ({ default: (await import('./environ.js')).environFunctionSpecs }),
    state: async () => ({ default: (await import('./state-functions.js')).stateFunctionSpecs }),
  },
  states: {
    cmd: async () => ({ default: (await import('./cmd-states.js')).cmdStateSpecs }),
    environ: async () => ({ default: (await import('./environ.js')).environStateSpecs }),
    grains: async () => ({ default: (await import('./grains-states.js')).grainsStateSpecs }),
    module: async () => ({ default: (await import('./module-states.js')).moduleStateSpecs }),
    stateconf: async () => ({ default: (await import('./test-states.js')).stateconfStateSpecs }),
    test: async () => ({ default: (await import('./test-states.js')).testStateSpecs }),
  },
};
