import type { SpecFamily } from '../family.js';

export { default as digFunctionSpecs } from './dig.js';
export { default as diskFunctionSpecs } from './disk.js';
export { default as dnsutilFunctionSpecs } from './dnsutil.js';
export { default as httpFunctionSpecs, httpStateSpecs } from './http.js';
export { default as networkFunctionSpecs } from './network.js';
export { default as psFunctionSpecs } from './ps.js';
export { default as statusFunctionSpecs } from './status.js';
export { default as sysfsFunctionSpecs } from './sysfs.js';
export { default as systemFunctionSpecs } from './system.js';

export const inspectionSpecs: SpecFamily = {
  functions: {
    dig: () => import('./dig.js'),
    disk: () => import('./disk.js'),
    dnsutil: () => import('./dnsutil.js'),
    http: () => import('./http.js'),
    network: () => import('./network.js'),
    ps: () => import('./ps.js'),
    status: () => import('./status.js'),
    sysfs: () => import('./sysfs.js'),
    system: () => import('./system.js'),
  },
  states: { http: async () => ({ default: (await import('./http.js')).httpStateSpecs }) },
};
