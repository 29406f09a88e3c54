import { p } from '../../params.js';

export const container = p.string('The name or ID of the container.');
export const network = p.string('The name or ID of the network.');
export const volume = p.string('The volume.');
export const image = p.string('The image, such as `nginx:1.27`.');
export const client_timeout = p.number('Seconds to wait for a silent engine.').default(60);
export const stopTimeout = p.int('Seconds to wait before killing it.').optional();
export const insecure_registry = p.unsupported("List the registry in the engine's insecure-registries.", false);
export const driver = p.string('The driver.').optional();
export const driver_opts = p.any("The driver's options: a dict, or a list of dicts or `key=value`.").optional();

export const translation = {
  skip_translate: p.any("Options whose values are in the Engine API's own form, or True for all.").optional(),
  ignore_collisions: p.bool('Accept an option together with its alias, which then loses.').default(false),
  validate_ip_addrs: p.bool('Has no effect: the engine checks addresses.').default(true),
};
export const containerOptions = p.keywords(
  'How to create it: command, environment, binds, port_bindings, restart_policy, labels, mem_limit and so on.',
);
export const networkOptions = p.keywords(
  'How to create it: driver, driver_opts, internal, attachable, enable_ipv6, labels, subnet, gateway, iprange, ' +
    'aux_addresses, ipam_pools, ipam_driver and ipam_opts.',
);
