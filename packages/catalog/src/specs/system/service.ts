import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const name = p.string('The service. With systemd, any unit.');
export const sig = p.string('sysvinit, OpenRC: a pattern that finds its process, in place of its status.').unsettable();
export const runtime = p.bool('The mask lasts only until the next boot.').default(false);
export const unmasking = {
  unmask: p.bool('systemd: lift a lasting mask first.').default(false),
  unmask_runtime: p.bool('systemd: lift a mask that lasts until the next boot first.').default(false),
};
export const noBlock = p
  .bool("systemd: do not wait for the unit. By default it waits, unless the unit is the minion's own.")
  .optional();
export const runlevels = p.strings('OpenRC: the runlevels to use, in place of `default`.').optional();

const root = p.unsupported('Only the services of the running system are managed.');
const action = { name, no_block: noBlock, ...unmasking };

export default defineSpecs('service', {
  start: {
    doc:
      'Start a service. The init system follows the `init` grain, or `providers: {service: …}`. systemd, sysvinit ' +
      "and OpenRC are tested against Debian's tools; chkconfig only against its documented interface.",
    params: action,
  },
  stop: { doc: 'Stop a service.', params: { name, no_block: noBlock } },
  restart: { doc: 'Restart a service.', params: action },
  reload: { doc: 'Have a service read its configuration again.', params: action },
  force_reload: { doc: 'Reload a service, or restart it if it cannot reload.', params: action },
  status: { doc: 'Tell whether a service is running. A wildcard gives a dict.', params: { name, sig } },
  enable: { doc: 'Have a service start at boot.', params: { ...action, root, runlevels } },
  disable: { doc: 'Keep a service from starting at boot.', params: { name, no_block: noBlock, root, runlevels } },
  enabled: { doc: 'Tell whether a service starts at boot.', params: { name, root, runlevels } },
  disabled: { doc: 'Tell whether a service does not start at boot.', params: { name, root } },
  available: { doc: 'Tell whether a service exists.', params: { name } },
  missing: { doc: 'Tell whether a service does not exist.', params: { name } },
  get_all: { doc: 'List the services.', params: { root } },
  get_enabled: { doc: 'List the services that start at boot.', params: { root } },
  get_disabled: { doc: 'List the services that could start at boot, and do not.', params: { root } },
  get_running: { doc: 'List the services that are running.', params: {} },
  get_static: { doc: 'systemd: list the units that cannot be enabled.', params: { root } },
  mask: { doc: 'systemd: make a unit impossible to start.', params: { name, runtime, root } },
  unmask: { doc: 'systemd: lift a mask.', params: { name, runtime, root } },
  masked: { doc: 'systemd: tell whether a unit is masked.', params: { name, runtime, root } },
  show: { doc: 'systemd: give the properties of a unit.', params: { name, root } },
  systemctl_reload: { doc: 'systemd: read the unit files again.', params: {} },
});
