import type { SpecFamily } from '../family.js';

export { default as groupFunctionSpecs } from './group.js';
export { default as groupStateSpecs } from './group-states.js';
export { default as serviceFunctionSpecs } from './service.js';
export { default as serviceStateSpecs } from './service-states.js';
export { default as shadowFunctionSpecs } from './shadow.js';
export { default as userFunctionSpecs } from './user.js';
export { default as userStateSpecs } from './user-states.js';

export const systemSpecs: SpecFamily = {
  functions: {
    group: () => import('./group.js'),
    service: () => import('./service.js'),
    shadow: () => import('./shadow.js'),
    user: () => import('./user.js'),
  },
  states: {
    group: () => import('./group-states.js'),
    service: () => import('./service-states.js'),
    user: () => import('./user-states.js'),
  },
};
