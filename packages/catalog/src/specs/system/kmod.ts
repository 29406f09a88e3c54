import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const mod = p.string('The kernel module.');
export const persist = p.bool('Change the list of modules to load at boot too.').default(false);
export const comment = p.bool('Comment it out of that list, rather than delete it.').default(true);

export default defineSpecs('kmod', {
  available: { doc: 'List the modules of the running kernel, built in or not.', params: {} },
  check_available: { doc: 'Tell whether the running kernel has a module.', params: { mod } },
  lsmod: { doc: 'Describe the loaded modules.', light: true, params: {} },
  mod_list: {
    doc: 'List the loaded modules.',
    light: true,
    params: { only_persist: p.bool('List those that are set to load at boot instead.').default(false) },
  },
  is_loaded: { doc: 'Tell whether a module is loaded.', light: true, params: { mod } },
  load: {
    doc: "Load a module, and list what that loaded. Tested against modprobe's documented interface only.",
    params: { mod, persist },
  },
  remove: { doc: 'Unload a module, and list what that unloaded.', params: { mod, persist, comment } },
});
