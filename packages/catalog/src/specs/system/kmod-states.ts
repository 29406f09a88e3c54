import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { comment, mod, persist } from './kmod.js';

const mods = p.strings('Modules to use in place of `name`.').optional();

export default defineSpecs('kmod', {
  present: { doc: 'Keep kernel modules loaded.', params: { name: mod, persist, mods } },
  absent: { doc: 'Keep kernel modules unloaded.', params: { name: mod, persist, comment, mods } },
});
