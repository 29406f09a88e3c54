import type { Family } from './family.js';

export const systemFamily: Family = {
  functions: {
    cron: () => import('../cron/functions.js'),
    group: () => import('../accounts/group-functions.js'),
    hosts: () => import('../hosts/functions.js'),
    iptables: () => import('../iptables/functions.js'),
    kmod: () => import('../kmod/functions.js'),
    locale: () => import('../locale/functions.js'),
    mount: () => import('../mount/functions.js'),
    service: () => import('../service/functions.js'),
    shadow: () => import('../accounts/shadow-functions.js'),
    ssh: () => import('../ssh-keys/functions.js'),
    sysctl: () => import('../sysctl/functions.js'),
    timezone: () => import('../timezone/functions.js'),
    user: () => import('../accounts/user-functions.js'),
  },
  states: {
    cron: () => import('../cron/states.js'),
    group: () => import('../accounts/group-states.js'),
    host: () => import('../hosts/states.js'),
    iptables: () => import('../iptables/states.js'),
    kmod: () => import('../kmod/states.js'),
    locale: () => import('../locale/states.js'),
    mount: () => import('../mount/states.js'),
    service: () => import('../service/states.js'),
    ssh_auth: () => import('../ssh-keys/auth-states.js'),
    ssh_known_hosts: () => import('../ssh-keys/known-hosts-states.js'),
    sysctl: () => import('../sysctl/states.js'),
    timezone: () => import('../timezone/states.js'),
    user: () => import('../accounts/user-states.js'),
  },
};
