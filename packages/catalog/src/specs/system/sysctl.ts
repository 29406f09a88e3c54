import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const name = p.string('The kernel parameter, such as `vm.swappiness`.');
const value = p.string('Its value.');
export const setting = {
  name,
  value,
  config: p
    .string('The file that keeps it. By default /etc/sysctl.d/99-salt.conf, or without systemd /etc/sysctl.conf.')
    .optional(),
};

export default defineSpecs('sysctl', {
  get: { doc: 'Give the value of a kernel parameter.', light: true, params: { name } },
  show: {
    doc: 'List every kernel parameter.',
    params: { config_file: p.string('List the settings of this file instead.').unsettable() },
  },
  default_config: { doc: 'Give the file that settings are kept in.', light: true, params: {} },
  assign: { doc: 'Set a kernel parameter until the next boot.', params: { name, value } },
  persist: { doc: 'Set a kernel parameter now and at boot. Gives Updated or Already set.', params: setting },
});
