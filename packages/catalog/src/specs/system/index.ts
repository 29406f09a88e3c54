import type { SpecFamily } from '../family.js';

export { default as cronFunctionSpecs } from './cron.js';
export { default as cronStateSpecs } from './cron-states.js';
export { default as gpgFunctionSpecs } from './gpg.js';
export { default as groupFunctionSpecs } from './group.js';
export { default as groupStateSpecs } from './group-states.js';
export { default as hostStateSpecs } from './host-states.js';
export { default as hostsFunctionSpecs } from './hosts.js';
export { default as ipsetFunctionSpecs } from './ipset.js';
export { default as iptablesFunctionSpecs } from './iptables.js';
export { default as iptablesStateSpecs } from './iptables-states.js';
export { default as kmodFunctionSpecs } from './kmod.js';
export { default as kmodStateSpecs } from './kmod-states.js';
export { default as localeFunctionSpecs } from './locale.js';
export { default as localeStateSpecs } from './locale-states.js';
export { default as mountFunctionSpecs } from './mount.js';
export { default as mountStateSpecs } from './mount-states.js';
export { default as serviceFunctionSpecs } from './service.js';
export { default as serviceStateSpecs } from './service-states.js';
export { default as shadowFunctionSpecs } from './shadow.js';
export { default as sshFunctionSpecs } from './ssh.js';
export { default as sshAuthStateSpecs } from './ssh-auth-states.js';
export { default as sshKnownHostsStateSpecs } from './ssh-known-hosts-states.js';
export { default as sysctlFunctionSpecs } from './sysctl.js';
export { default as sysctlStateSpecs } from './sysctl-states.js';
export { default as timezoneFunctionSpecs } from './timezone.js';
export { default as timezoneStateSpecs } from './timezone-states.js';
export { default as userFunctionSpecs } from './user.js';
export { default as userStateSpecs } from './user-states.js';

export const systemSpecs: SpecFamily = {
  functions: {
    cron: () => import('./cron.js'),
    gpg: () => import('./gpg.js'),
    group: () => import('./group.js'),
    hosts: () => import('./hosts.js'),
    ipset: () => import('./ipset.js'),
    iptables: () => import('./iptables.js'),
    kmod: () => import('./kmod.js'),
    locale: () => import('./locale.js'),
    mount: () => import('./mount.js'),
    service: () => import('./service.js'),
    shadow: () => import('./shadow.js'),
    ssh: () => import('./ssh.js'),
    sysctl: () => import('./sysctl.js'),
    timezone: () => import('./timezone.js'),
    user: () => import('./user.js'),
  },
  states: {
    cron: () => import('./cron-states.js'),
    group: () => import('./group-states.js'),
    host: () => import('./host-states.js'),
    iptables: () => import('./iptables-states.js'),
    kmod: () => import('./kmod-states.js'),
    locale: () => import('./locale-states.js'),
    mount: () => import('./mount-states.js'),
    service: () => import('./service-states.js'),
    ssh_auth: () => import('./ssh-auth-states.js'),
    ssh_known_hosts: () => import('./ssh-known-hosts-states.js'),
    sysctl: () => import('./sysctl-states.js'),
    timezone: () => import('./timezone-states.js'),
    user: () => import('./user-states.js'),
  },
};
