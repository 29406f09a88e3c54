import type { Family } from './family.js';

export const inspectionFamily: Family = {
  functions: {
    dig: () => import('../network/dig.js'),
    disk: () => import('../inspection/disk.js'),
    dnsutil: () => import('../network/dnsutil.js'),
    http: () => import('../network/http.js'),
    network: () => import('../network/functions.js'),
    ps: () => import('../inspection/ps.js'),
    status: () => import('../inspection/status.js'),
    sysfs: () => import('../inspection/sysfs.js'),
    system: () => import('../inspection/system.js'),
  },
  states: { http: () => import('../network/http-states.js') },
};
